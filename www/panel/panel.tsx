import { RotateCcw } from "lucide";
import { useState } from "preact/hooks";
import { Icon } from "../icon.js";
import { formatEntryCount } from "../messages.js";
import { notify, reportFailure } from "../notice.js";
import type { Session } from "../session.js";
import { History } from "./history.js";
import { Rules } from "./rules.js";
import { Settings } from "./settings.js";
import { Taste } from "./taste.js";

const VIEWS = { Taste, Rules, History, Settings };
type ViewName = keyof typeof VIEWS;

interface Props {
  name: string;
  session?: Session;
  onSwitch(name: string): void;
}

/** Everything that the profile holds, and every way to change it. */
export function Panel({ name, session, onSwitch }: Props) {
  const [viewName, setViewName] = useState<ViewName>("Taste");
  const View = VIEWS[viewName];

  async function reset(): Promise<void> {
    if (!session) return;
    const entryCount = formatEntryCount(session.profile.status.events);
    if (
      !confirm(`Forget everything in the profile “${name}”? This erases ${entryCount}, your rules and your interests.`)
    )
      return;
    await session.profile.forget({ everything: true });
    notify("Everything is forgotten.");
  }

  return (
    <aside aria-labelledby="panel-title">
      <div class="heading">
        <h2 id="panel-title">
          What it knows <small>{name}</small>
        </h2>
        <button type="button" onClick={() => reportFailure(reset())}>
          <Icon shape={RotateCcw} /> Reset
        </button>
      </div>
      <nav aria-label="Profile">
        {(Object.keys(VIEWS) as ViewName[]).map((view) => (
          <button key={view} type="button" aria-pressed={view === viewName} onClick={() => setViewName(view)}>
            {view}
          </button>
        ))}
      </nav>
      {session && <View session={session} onSwitch={onSwitch} />}
    </aside>
  );
}
