// The panel that a result's button opens, in a frame on the site's page.
import { Undo2, X } from "lucide";
import { render } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { PanelCalls } from "../background/panel-calls.js";
import type { Change, ResultAction } from "../background/result-actions.js";
import { connectToBackground } from "../shared/messages.js";
import { Button } from "./parts.js";
import { Actions, AuthorActions, describeAction, Reasons } from "./result.js";
import { ago, count } from "./words.js";

const background = connectToBackground<PanelCalls>();

type PanelState = Awaited<ReturnType<typeof background.getPanelState>>;

interface Outcome {
  text: string;
  isError?: boolean;
  undo?: Change;
}

function getHeadline({ row: { rise, blocked, fits }, isCard }: PanelState): string {
  if (blocked) return "Blocked";
  if (fits && isCard) return "For you";
  return rise === 0 ? "Not moved" : `Moved ${rise > 0 ? "up" : "down"} ${count(Math.abs(rise), "place")}`;
}

/** Focuses the text, which a screen reader then reads. A focus ring would make a button look pressed. */
const focusText = () => document.querySelector("main")?.focus();

function Panel() {
  const [state, setState] = useState<PanelState>();
  const [lastReadTime, setLastReadTime] = useState<number | null>();
  const [outcome, setOutcome] = useState<Outcome>();

  async function runChange(change: () => Promise<Outcome | undefined>) {
    try {
      const result = await change();
      setState(await background.getPanelState());
      setOutcome(result);
    } catch (error) {
      setOutcome({ text: (error as Error).message, isError: true });
    }
  }

  useEffect(() => {
    addEventListener("keydown", ({ key }) => key === "Escape" && background.close());
    runChange(async () => undefined).then(() => background.getLastReadTime().then(setLastReadTime, () => {}));
  }, []);
  useLayoutEffect(focusText, [!state]);

  const toggleAction = (action: ResultAction) =>
    runChange(async () => ({
      text: describeAction(action, state?.resultState ?? {}),
      undo: await background.toggleAction(action),
    }));
  const undoChange = (undo: Change) =>
    runChange(async () => {
      await background.undo(undo);
      focusText();
      return { text: "Undone." };
    });
  const undo = outcome?.undo;
  return (
    <>
      {state && (
        <>
          <main tabIndex={-1}>
            <h1>{getHeadline(state)}</h1>
            <small class="subject">{state.row.item.title}</small>
            <Reasons row={state.row} isCard={state.isCard} />
            {lastReadTime !== undefined && (
              <p class="reason">{lastReadTime ? `Last read ${ago(lastReadTime)}` : "Not in what you have read"}</p>
            )}
          </main>
          <Actions title={state.row.item.title} resultState={state.resultState} showsNames onAction={toggleAction} />
          <AuthorActions resultState={state.resultState} onAction={toggleAction} />
        </>
      )}
      <footer>
        <span role="status" class={outcome?.isError ? "error" : undefined}>
          {outcome?.text}
        </span>
        {undo && (
          <Button kind="quiet" icon={Undo2} onClick={() => undoChange(undo)}>
            Undo
          </Button>
        )}
      </footer>
      <Button kind="quiet" icon={X} label="Close" onClick={() => background.close()} />
    </>
  );
}

render(<Panel />, document.body);
