import { Heart } from "lucide";
import type { RecommendReason } from "penchant";
import { reasonInWords } from "penchant/reasons";
import { useLayoutEffect, useRef } from "preact/hooks";
import { getFeedbackControl } from "./feedback.js";
import { IconButton, SubjectIcon } from "./icon.js";
import { type Entry, getSite } from "./library.js";
import type { Session } from "./session.js";

export interface RowData {
  item: Entry;
  /** Its position in the original order. A recommendation has none. */
  from?: number;
  reasons: RecommendReason[];
  blocked?: true;
}

interface Props {
  row: RowData;
  position: number;
  session?: Session;
  isHeld: boolean;
  onOpen(): void;
  onLike?(): void;
}

export function Row({ row, position, session, isHeld, onOpen, onLike }: Props) {
  const { item, from, reasons, blocked } = row;
  const element = useSlideAnimation(from ?? Number.POSITIVE_INFINITY, position);
  const like = getFeedbackControl(session, item, "like");
  const rankChange = (from ?? position) - position;
  const reason = reasons.find(({ effect, kind }) => from === undefined || kind === "rule" || effect * rankChange > 0);

  return (
    <li ref={element} class={["row", blocked && "blocked", isHeld && "held"].filter(Boolean).join(" ")}>
      <button type="button" class="entry" onClick={onOpen}>
        <SubjectIcon subject={item.subject} />
        <span class="lines">
          <strong>{item.title}</strong>
          <span class="text">{item.text}</span>
          <small class={reason && (rankChange > 0 || from === undefined) ? "why" : undefined}>
            {rankChange !== 0 && <b>{rankChange > 0 ? `↑${rankChange}` : `↓${-rankChange}`}</b>}
            {reason ? reasonInWords(reason) : getSite(item)}
          </small>
        </span>
      </button>
      <IconButton
        shape={Heart}
        label={`Like ${item.title}`}
        pressed={like.isActive}
        onClick={() => {
          onLike?.();
          like.toggle();
        }}
      />
    </li>
  );
}

/** The maximum distance from which a new row slides in. */
const MAX_SLIDE_ROWS = 3;

/** Slides a row to each new position from its last one. */
function useSlideAnimation(from: number, position: number) {
  const element = useRef<HTMLLIElement>(null);
  const last = useRef(Math.min(from, position + MAX_SLIDE_ROWS));
  useLayoutEffect(() => {
    const rows = last.current - position;
    last.current = position;
    if (rows === 0 || matchMedia("(prefers-reduced-motion)").matches) return;
    const start = { transform: `translateY(${rows * 100}%)`, opacity: 0.2, offset: 0 };
    element.current?.animate([start], { duration: 550, easing: "cubic-bezier(.2, .8, .2, 1)" });
  }, [position]);
  return element;
}
