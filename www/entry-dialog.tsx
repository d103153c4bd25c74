import { Heart, ThumbsDown } from "lucide";
import { reasonInWords } from "penchant/reasons";
import { useLayoutEffect, useRef } from "preact/hooks";
import { getFeedbackControl } from "./feedback.js";
import { Icon, SubjectIcon } from "./icon.js";
import type { RowData } from "./row.js";
import type { Session } from "./session.js";

/** Stands in for the page that a row would lead to. */
export function EntryDialog({ row, session, onClose }: { row: RowData; session: Session; onClose(): void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const { item, reasons } = row;
  const like = getFeedbackControl(session, item, "like");
  const dislike = getFeedbackControl(session, item, "dislike");

  return (
    <dialog ref={dialog} closedby="any" aria-labelledby="entry-title" onClose={onClose}>
      <p class="address">
        <SubjectIcon subject={item.subject} /> {item.url}
      </p>
      <h2 id="entry-title">{item.title}</h2>
      <p class="definition">{item.text}.</p>
      {reasons.length > 0 && (
        <>
          <h3>Why it stood where it did</h3>
          <ul class="reasons">
            {reasons.map((reason) => (
              <li key={reasonInWords(reason)} class={reason.effect > 0 ? "why" : undefined}>
                <b>{reason.effect > 0 ? "↑" : "↓"}</b> {reasonInWords(reason)}
              </li>
            ))}
          </ul>
        </>
      )}
      <form method="dialog">
        <button type="button" aria-pressed={like.isActive} onClick={like.toggle}>
          <Icon shape={Heart} /> Like
        </button>
        <button type="button" aria-pressed={dislike.isActive} onClick={dislike.toggle}>
          <Icon shape={ThumbsDown} /> Dislike
        </button>
        <button type="submit" class="primary" autofocus>
          Back to the lists
        </button>
      </form>
    </dialog>
  );
}
