import { X } from "lucide";
import type { HistoryEntry } from "penchant";
import { IconButton } from "../icon.js";
import { reportFailure } from "../notice.js";
import type { Session } from "../session.js";
import { confirmAndForget, forget } from "./forget.js";
import { Field, Form, INVALID_TARGET_MESSAGE } from "./parts.js";

const HOUR_MS = 3_600_000;
const VERBS: Record<HistoryEntry["type"], string> = {
  visit: "visited",
  list: "opened",
  like: "liked",
  dislike: "disliked",
};

/** "Other entries" records a list without a click. */
const getVerb = ({ type, rows }: HistoryEntry) =>
  type === "list" && !rows.some((row) => row.opened) ? "skipped" : VERBS[type];

function describeRows({ type, rows }: HistoryEntry): string {
  const chosen = rows.filter((row) => type !== "list" || row.opened);
  return chosen.map((row) => row.title ?? row.url).join(", ") || "some recommendations";
}

export function History({ session: { profile, history } }: { session: Session }) {
  const earlier = profile.status.events - history.length;

  return (
    <>
      <p class="hint">What you forget is erased, and the lists rank as if it had never happened.</p>
      <ul aria-label="History">
        {history.map((event) => (
          <li key={event.id}>
            <span>
              <small>{getVerb(event)}</small> {describeRows(event)} {event.query && <small>for “{event.query}”</small>}
            </span>
            <IconButton
              shape={X}
              label={`Forget ${describeRows(event)}`}
              onClick={() => reportFailure(forget(profile, { event: event.id }))}
            />
          </li>
        ))}
      </ul>
      {earlier > 0 && <p class="hint">and {earlier} earlier</p>}

      <h3>Forget</h3>
      <Form
        onSubmit={({ kind, text }) => confirmAndForget(profile, { [kind]: text })}
        invalidInputMessage={INVALID_TARGET_MESSAGE}
      >
        <select name="kind" aria-label="What to forget">
          <option value="site">Site</option>
          <option value="term">Word</option>
          <option value="url">Page</option>
        </select>
        <Field label="Site, word or page" hint="birds.example" action="Forget" />
      </Form>
      <p class="buttons">
        <button type="button" onClick={() => reportFailure(confirmAndForget(profile, { since: Date.now() - HOUR_MS }))}>
          Forget the last hour
        </button>
      </p>
    </>
  );
}
