// Fresh items for timing: no text is ever made twice, so that no cache can hit.

let state = 1;
export function random() {
  state = (Math.imul(state, 1103515245) + 12345) >>> 0;
  return state / 2 ** 32;
}

/** From 0 to `count`, with the low numbers as much commoner as common words and sites are. */
const sampleZipf = (count) => Math.floor(count ** random()) - 1;

/** WordNet's definitions and examples, as one run of English words. */
const words = (await (await fetch("/english.txt")).text()).split(" ");

const SCRIPTS = {
  latin(length) {
    let text = "";
    for (let index = Math.floor(random() * words.length); text.length < length; index++)
      text += `${words[index % words.length]} `;
    return text[0].toUpperCase() + text.slice(1, length);
  },
  /** Two-character words from a vocabulary of 40,000. A character says about what 2.5 letters do. */
  chinese(length) {
    let text = "";
    while (text.length < length / 2.5) {
      const word = sampleZipf(40_000);
      text += String.fromCharCode(0x4e00 + ((word * 7919) % 3500), 0x4e00 + ((word * 104729) % 3499));
      if (random() < 0.12) text += "，";
    }
    return text;
  },
};

function createItem(script) {
  const slug = SCRIPTS.latin(30).toLowerCase().replace(/\W+/g, "-");
  return {
    url: `https://www.site${sampleZipf(3000)}.example/section${sampleZipf(12)}/${slug}`,
    title: SCRIPTS[script](55),
    text: SCRIPTS[script](200),
  };
}

/** A title, a URL and a 200-character snippet each, parsed from JSON like a server's response. */
export function createItems(count, script = "latin") {
  return JSON.parse(JSON.stringify(Array.from({ length: count }, () => createItem(script))));
}

/** One every two minutes up to now. */
export function createVisits(count, script = "latin") {
  const now = Date.now();
  return createItems(count, script).map((item, n) => ({ type: "visit", item, time: now - (count - n) * 120_000 }));
}
