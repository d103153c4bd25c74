import { type ComponentChildren, createContext, render } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";
import { describeError } from "../shared/problems.js";
import { keepFocus } from "./focus.js";
import { Button } from "./parts.js";
import { background } from "./remote.js";

type State = Awaited<ReturnType<typeof background.state>>;

/** What to tell the person after an action. */
interface Notice {
  text: string;
  isError?: boolean;
  undo?: () => Promise<unknown>;
}

interface App extends State {
  /** Makes a change, then shows the new state and says how it went. Never rejects. */
  act(change: Promise<unknown> | (() => Promise<unknown>), done?: string, undo?: Notice["undo"]): Promise<void>;
  notify(notice: Notice): void;
  /** Changes with each reload of the state, so that views know to load again. */
  version: number;
}

/** Shorter than the background stays awake, as some undos live only there. */
const NOTICE_MS = 12_000;

const AppContext = createContext(undefined as unknown as App);
export const useApp = () => useContext(AppContext);

/** Loads something from the background, again after each action and when `inputs` change. */
export function useLoaded<T>(load: () => Promise<T>, inputs: unknown[] = []): T | undefined {
  const { version, notify } = useApp();
  const [value, setValue] = useState<T>();
  useEffect(() => {
    let isCurrent = true;
    load().then(
      (loaded) => isCurrent && setValue(loaded),
      (error) => notify({ text: describeError(error), isError: true }),
    );
    return () => {
      isCurrent = false;
    };
  }, [version, ...inputs]);
  return value;
}

function Root({ children }: { children: ComponentChildren }) {
  const [state, setState] = useState<State & { version: number }>();
  const [notice, notify] = useState<Notice>();
  const complain = (error: unknown) => notify({ text: describeError(error), isError: true });
  const reload = () => background.state().then((next) => setState({ ...next, version: performance.now() }), complain);

  const act: App["act"] = async (change, text, undo) => {
    notify(undefined);
    try {
      await (typeof change === "function" ? change() : change);
      if (text) notify({ text, undo });
    } catch (error) {
      complain(error);
    }
    await reload();
  };

  useEffect(() => {
    reload();
    document.addEventListener("visibilitychange", () => document.hidden || reload());
  }, []);

  useEffect(() => {
    const timer = notice && !notice.isError ? setTimeout(() => notify(undefined), NOTICE_MS) : undefined;
    return () => clearTimeout(timer);
  }, [notice]);

  const undo = notice?.undo;
  return (
    <>
      {state && <AppContext.Provider value={{ ...state, act, notify }}>{children}</AppContext.Provider>}
      <div class="notices" role="status">
        {notice && (
          <p class={notice.isError ? "notice error" : "notice"}>
            <span>{notice.text}</span>
            {undo && <Button onClick={() => act(undo, "Undone.")}>Undo</Button>}
            <Button onClick={() => notify(undefined)}>Close</Button>
          </p>
        )}
      </div>
    </>
  );
}

export function mount(page: ComponentChildren): void {
  render(<Root>{page}</Root>, document.body);
  keepFocus();
}
