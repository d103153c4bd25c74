export type { ShownRow } from "./dom/impression.js";
export { type ListOptions, type ListWatcher, watchList } from "./dom/list.js";
export { type PageOptions, watchPage } from "./dom/page.js";
export { hasCredentialForm, isErrorPage, isNoIndexPage, shouldSkipPage } from "./dom/page-kind.js";
export { readPage, tidy } from "./dom/read.js";
export type { Sink } from "./dom/sink.js";
