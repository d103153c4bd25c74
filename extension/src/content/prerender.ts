/** Resolves once the document is its tab's active page, which is at once unless it is being prerendered. */
export function waitForActivation(): Promise<unknown> {
  if (!("prerendering" in document && document.prerendering)) return Promise.resolve();
  return new Promise((resolve) => document.addEventListener("prerenderingchange", resolve, { once: true }));
}
