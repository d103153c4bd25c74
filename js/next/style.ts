// The element's styles. Its rows share the host's `min-height`, and excerpts take only the height that is left, so the
// page does not shift when the rows arrive.

const ROW_HEIGHT_EM = 7.5;
/** The height of the heading and the footer. */
const FRAME_HEIGHT_EM = 4;

const CSS = `
:host{display:block}
:host([hidden]){display:none}
section{display:flex;flex-direction:column;box-sizing:border-box;min-height:inherit;line-height:1.25}
[role=heading]{min-height:2em;font-weight:bold}
[role=heading]:has(+ol:empty){visibility:hidden}
ol{display:flex;flex:1;flex-direction:column;margin:0;padding:0;list-style:none;
--image-width:min(26vw,144px);--row-gap:.75em}
li{position:relative;display:flex;flex:1 1 0;flex-direction:column;gap:.15em;box-sizing:border-box;
padding-bottom:var(--row-gap);overflow-wrap:anywhere}
img{position:absolute;inset-inline-end:0;width:var(--image-width);max-height:calc(100% - var(--row-gap));
aspect-ratio:4/3;border-radius:.25em;background:#8882;object-fit:cover}
img:not([src]){visibility:hidden}
img~*{margin-inline-end:calc(var(--image-width) + 16px)}
a{display:-webkit-box;-webkit-box-orient:vertical;-webkit-line-clamp:2;flex:none;align-self:start;overflow:hidden;
color:var(--link);text-decoration-line:var(--line)}
a:hover{text-decoration-line:underline}
img+a::after{content:"";position:absolute;inset-block:0 var(--row-gap);inset-inline-end:0;width:var(--image-width)}
small{font-size:.85em;opacity:.8}
[part=details]>:not(:last-child,:empty)::after{content:"\\a0· "}
[part=excerpt-box]{flex:1 1 0;min-height:0;container-type:size;overflow:hidden;font-size:.9em}
p{margin:0;max-height:round(down,100cqh,1.25em);overflow:hidden}
button{flex:none;margin:-.3em 0;padding:.3em 0;min-height:24px;border:0;background:none;color:inherit;font:inherit;
text-decoration:underline;cursor:pointer}
footer{display:flex;gap:.5em;align-items:baseline;height:2em}
footer small{min-width:0;overflow:hidden;white-space:nowrap;text-overflow:ellipsis}
footer button{font-size:.85em;opacity:.8}
`;

let styleSheet: CSSStyleSheet | undefined;

/** A content security policy does not block a constructed style sheet. */
function createStyleSheet(css: string): CSSStyleSheet {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  return sheet;
}

export function ensureStyleSheet(): CSSStyleSheet {
  styleSheet ??= createStyleSheet(CSS);
  return styleSheet;
}

/**
 * Reserves the height of `limit` rows, unless the site's style sheet sets another `min-height`.
 * `ol::after` takes the share of any missing rows.
 */
export function createSizeSheet(limit: number): CSSStyleSheet {
  return createStyleSheet(`:host{min-height:${ROW_HEIGHT_EM * limit + FRAME_HEIGHT_EM}em}
    ol::after{content:"";flex:calc(${limit} - var(--row-count,0)) 1 0}`);
}

/** A shadow root inherits fonts and colours, but not the rules for links. Copies those from a link beside `host`. */
export function copyLinkStyle(host: HTMLElement, target: HTMLElement): void {
  const link = Object.assign(document.createElement("a"), { href: "#", hidden: true });
  host.after(link);
  const { color, textDecorationLine } = getComputedStyle(link);
  target.style.setProperty("--link", color);
  target.style.setProperty("--line", textDecorationLine);
  link.remove();
}

/** Calls `listener` when the page may have changed its theme, until `signal` aborts. */
export function onThemeChange(listener: () => void, signal: AbortSignal): void {
  const observer = new MutationObserver(listener);
  for (const root of [document.documentElement, document.body]) observer.observe(root, { attributes: true });
  signal.addEventListener("abort", () => observer.disconnect());
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", listener, { signal });
}
