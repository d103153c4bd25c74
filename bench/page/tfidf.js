// The baseline: the ranker that a web developer would write by hand. No storage, decay, position or calibration.

const words = (text) => text.match(/[\p{L}\p{N}]+/gu) ?? [];

/** The same, but for Chinese, which has no spaces: that gives its overlapping pairs of characters. */
export function wordsAndPairs(text) {
  const found = [];
  for (const run of text.match(/[一-鿿]+|[[\p{L}\p{N}]--[一-鿿]]+/gv) ?? []) {
    if (run < "一" || run.length === 1) found.push(run);
    else for (let index = 1; index < run.length; index++) found.push(run.slice(index - 1, index + 1));
  }
  return found;
}

function countTerms(item, split) {
  const text = [item.title, item.text, item.url].join(" ").toLowerCase();
  const termCounts = new Map();
  for (const word of split(text)) termCounts.set(word, (termCounts.get(word) ?? 0) + 1);
  return termCounts;
}

export class TfIdfRanker {
  vocabulary = new Map();
  learned = 0;

  constructor(split = words) {
    this.split = split;
  }

  learn(item) {
    const termCounts = countTerms(item, this.split);
    this.learned++;
    for (const [word, count] of termCounts) {
      const known = this.vocabulary.get(word) ?? { docFreq: 0, sum: 0 };
      known.docFreq++;
      known.sum += count / Math.sqrt(termCounts.size);
      this.vocabulary.set(word, known);
    }
  }

  similarity(item) {
    let product = 0;
    let square = 0;
    for (const [word, count] of countTerms(item, this.split)) {
      const known = this.vocabulary.get(word);
      const idf = Math.log((this.learned + 2) / ((known?.docFreq ?? 0) + 1));
      const weight = count * idf;
      square += weight * weight;
      if (known) product += weight * idf * known.sum;
    }
    return square && product / Math.sqrt(square);
  }

  rank(items) {
    return items.map((item, from) => ({ item, from, score: this.similarity(item) })).sort((a, b) => b.score - a.score);
  }
}
