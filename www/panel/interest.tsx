import { ChevronRight, X } from "lucide";
import type { HistoryEntry, Interest } from "penchant";
import { useEffect, useState } from "preact/hooks";
import { Icon, IconButton } from "../icon.js";
import { notify, reportFailure } from "../notice.js";
import type { Session } from "../session.js";
import { Bar } from "./parts.js";

const MAX_SHOWN_TITLES = 20;

/** One interest, which opens to show the entries behind it. */
export function InterestLine({ interest, session }: { interest: Interest; session: Session }) {
  const { id, label, weight, added } = interest;
  const [isOpen, setOpen] = useState(false);
  const [titles, setTitles] = useState<string[]>();

  useEffect(() => {
    if (!isOpen) return;
    // It fails when the interest has just gone, and then so has this line.
    session.profile.history({ interest: id }).then(
      (events) => setTitles(collectTitles(events)),
      () => {},
    );
  }, [isOpen, id, session]);

  async function remove(): Promise<void> {
    const { undo } = await session.profile.removeInterest(id);
    notify(`Removed “${label}”.`, undo);
  }

  return (
    <li class="interest">
      <details onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>
          <Icon shape={ChevronRight} />
          <Bar label={label} weight={added ? undefined : weight} />
        </summary>
        {titles?.length === 0 && <p class="hint">You have not opened or liked anything on this yet.</p>}
        <ul aria-label={`Entries behind ${label}`}>
          {titles?.slice(0, MAX_SHOWN_TITLES).map((title) => (
            <li key={title}>{title}</li>
          ))}
          {titles && titles.length > MAX_SHOWN_TITLES && <li>and more</li>}
        </ul>
      </details>
      <IconButton
        shape={X}
        label={`Remove ${label}`}
        onClick={() => reportFailure(remove(), "That interest has already gone.")}
      />
    </li>
  );
}

const collectTitles = (events: HistoryEntry[]) => [
  ...new Set(events.flatMap(({ rows }) => rows.flatMap((row) => row.title ?? []))),
];
