import { expect, test, vi } from "vitest";
import { onKeywordChanged, onKeywordEntered } from "../../extension/src/background/omnibox.ts";

vi.mock("../../extension/src/background/browser-history.ts", () => ({ IS_FIREFOX: true }));
vi.mock("../../extension/src/background/profile.ts", () => ({
  getProfile: async () => ({
    recall: async (query) => [{ item: { title: `About ${query}` }, link: `https://pages.example/${query}` }],
  }),
}));

test("in Firefox, whose default suggestion is one query behind, only the other rows name pages", async () => {
  const chrome = { omnibox: { setDefaultSuggestion: vi.fn() }, tabs: { update: vi.fn() } };
  vi.stubGlobal("chrome", chrome);
  const suggest = (query) => new Promise((resolve) => onKeywordChanged(query, resolve));
  await suggest("sourdough");
  expect(await suggest("telescope")).toEqual([
    { content: "https://pages.example/telescope", description: "About telescope – pages.example" },
  ]);
  const [[first], [second]] = chrome.omnibox.setDefaultSuggestion.mock.calls;
  expect(second).toEqual(first);

  await onKeywordEntered("telescope", "currentTab");
  expect(chrome.tabs.update).toHaveBeenCalledWith({ url: "https://pages.example/telescope" });
});
