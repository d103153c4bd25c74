// The address bar's keyword, which searches the user's history.
import { getLink, getSiteName, parseWebUrl } from "../shared/url.js";
import { IS_FIREFOX } from "./browser-history.js";
import { getProfile } from "./profile.js";

const SUGGESTION_COUNT = 6;
const NO_MATCH_DESCRIPTION = "No page that you read matches. Search Penchant’s history";
const FIREFOX_DEFAULT_DESCRIPTION = "Open the best match among the pages that you read";

/** Chrome parses a description as XML, and Firefox displays it as text. */
const escapeDescription = (text: string) =>
  IS_FIREFOX ? text : text.replace(/\p{Cc}/gu, " ").replace(/[<>&"']/g, (character) => `&#${character.charCodeAt(0)};`);

/** Omits the hits that have no link, because part of their URL was redacted. */
async function findSuggestions(query: string): Promise<chrome.omnibox.SuggestResult[]> {
  const hits = await (await getProfile()).recall(query, { limit: 3 * SUGGESTION_COUNT });
  return hits
    .flatMap((hit) => {
      const content = getLink(hit);
      const description = `${hit.item.title || content} – ${getSiteName(content)}`;
      return content ? { content, description: escapeDescription(description) } : [];
    })
    .slice(0, SUGGESTION_COUNT);
}

/** The default suggestion is the row that Enter activates, so it must describe what `onKeywordEntered` opens. */
export function onKeywordChanged(query: string, suggest: (results: chrome.omnibox.SuggestResult[]) => void): void {
  findSuggestions(query).then((suggestions) => {
    // Firefox renders the default suggestion before it dispatches this event, so a title there would be one query behind.
    const description = IS_FIREFOX
      ? FIREFOX_DEFAULT_DESCRIPTION
      : (suggestions.shift()?.description ?? NO_MATCH_DESCRIPTION);
    // Chrome replaces "%s" with the query.
    chrome.omnibox.setDefaultSuggestion({ description: description.replaceAll("%s", "%\u2060s") });
    suggest(suggestions);
  });
}

/** `text` is the URL of the chosen suggestion or, for the default suggestion, the query. */
export async function onKeywordEntered(text: string, disposition: string): Promise<void> {
  const url =
    parseWebUrl(text)?.href ??
    (await findSuggestions(text))[0]?.content ??
    chrome.runtime.getURL(`dashboard.html?${new URLSearchParams({ find: text })}#history`);
  if (disposition === "currentTab") await chrome.tabs.update({ url });
  else await chrome.tabs.create({ url, active: disposition === "newForegroundTab" });
}
