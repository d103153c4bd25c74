import { connectToTab, type Sender } from "../shared/messages.js";
import type { BackgroundToTabCalls } from "../shared/tab-calls.js";
import {
  type Change,
  getLastReadTime,
  getResultStates,
  type ResultAction,
  resultActionCommands,
} from "./result-actions.js";

/** The calls that a result's panel may make. It is a frame in a web page, so it can reach only that one result. */
export function panelCalls(sender: Sender) {
  const tab = connectToTab<BackgroundToTabCalls>(sender.tab?.id ?? chrome.tabs.TAB_ID_NONE);
  async function getSelectedResult() {
    const result = await tab.getSelectedResult();
    if (!result) throw new Error("That result is no longer on the page.");
    return result;
  }

  return {
    async getPanelState() {
      const { row, page } = await getSelectedResult();
      const [resultState = {}] = await getResultStates([row.item], page);
      return { row, resultState, isCard: page.hasCards === true };
    },

    /** Separate from `getPanelState`, because it reads the whole history. */
    getLastReadTime: async () => (await getLastReadTime((await getSelectedResult()).row.item)) ?? null,

    async toggleAction(action: ResultAction) {
      const { row, page } = await getSelectedResult();
      const undo = await resultActionCommands.toggleAction(action, row.item, page);
      await tab.rerank();
      return undo;
    },

    async undo(change: Change) {
      await resultActionCommands.undoAction((await getSelectedResult()).row.item, change);
      await tab.rerank();
    },

    close: () => tab.closePanel(),
  };
}

export type PanelCalls = ReturnType<typeof panelCalls>;
