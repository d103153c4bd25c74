// Applies the publication rule to the document on screen. Each function walks the DOM once.
import { isErrorPage } from "penchant/dom";
import type { Refusal } from "../shared/refusal.js";
import { readPageFeatures } from "./page-features.js";
import { classifyPage } from "./publication.js";

/** Classifies the current document from its own features, without what the background knows about its host. */
export function classifyCurrentPage({ isList = false } = {}) {
  const page = readPageFeatures();
  return { page, classification: classifyPage({ url: new URL(location.href), title: document.title, page, isList }) };
}

/** Returns why a list on the current page must not be learned, or undefined if it may be. */
export function getListPageRefusal(): Refusal | undefined {
  if (isErrorPage()) return "not-a-page";
  const { classification } = classifyCurrentPage({ isList: true });
  return classification === "published" ? undefined : classification;
}
