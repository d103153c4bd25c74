// The parts of a result that the popup and the panel both show.
import { Ban, type IconNode, Pin, ThumbsDown, ThumbsUp } from "lucide";
import type { ResultAction, ResultState } from "../background/result-actions.js";
import { getFitReasons, type ReportedRow } from "../shared/results.js";
import { Button } from "./parts.js";
import { reasonInWords, ruleName } from "./words.js";

const MAX_REASONS = 2;

type ButtonAction = Extract<ResultAction, string>;

export const getDirection = ({ rise }: ReportedRow) => (rise > 0 ? "up" : rise < 0 ? "down" : "still");

/** Returns the reasons that act in the direction of the row's move. A row without any was moved by its neighbours. */
function describeReasons({ reasons = [], listing, blocked, rise, fits }: ReportedRow, isCard: boolean): string[] {
  if (listing) return [`Blocked by line ${listing.line} of “${listing.list}”`];
  const candidates = fits && isCard ? getFitReasons(reasons) : reasons.filter(({ effect }) => effect * rise > 0);
  const relevant = reasons.filter((reason) => reason.kind === "rule" || (!blocked && candidates.includes(reason)));
  if (relevant.length > 0 || rise === 0) return relevant.slice(0, MAX_REASONS).map(reasonInWords);
  return [rise > 0 ? "Others moved down" : "Made room for others"];
}

export function Reasons({ row, isCard }: { row: ReportedRow; isCard: boolean }) {
  const direction = isCard && row.fits && !row.blocked ? "up" : getDirection(row);
  return (
    <>
      {describeReasons(row, isCard).map((reason) => (
        <p key={reason} class={`reason ${direction}`}>
          {reason}
        </p>
      ))}
    </>
  );
}

function isPressed(action: ResultAction, { verdict, rule, listing, authors }: ResultState): boolean {
  if (typeof action === "object") return authors?.[action.blockAuthor]?.rule?.action === "block";
  return verdict === action || rule?.action === action || (action === "block" && !!listing);
}

/** Names what pin or block applies to: the rule that it would remove, or the one that it would add. */
function describeTarget(action: ResultAction, { rule, target, authors }: ResultState): string {
  if (typeof action === "object") return authors?.[action.blockAuthor]?.name ?? "";
  const subject = rule?.action === action ? rule : target;
  const isOwnPage = subject?.kind === "path" && subject.value !== rule?.value;
  return !subject || isOwnPage ? "this page" : ruleName(subject);
}

/** Describes the effect of `action` on a result whose state was `before`. */
export function describeAction(action: ResultAction, before: ResultState): string {
  const wasOn = isPressed(action, before);
  if (action === "like" || action === "dislike") {
    return wasOn ? "Taken back." : `You will see ${action === "like" ? "more" : "less"} like this.`;
  }
  const verb = action === "pin" ? (wasOn ? "Unpinned" : "Pinned") : wasOn ? "Unblocked" : "Blocked";
  return `${verb} ${describeTarget(action, before)}.`;
}

const BUTTONS: { action: ButtonAction; icon: IconNode; name: string }[] = [
  { action: "like", icon: ThumbsUp, name: "More" },
  { action: "dislike", icon: ThumbsDown, name: "Less" },
  { action: "pin", icon: Pin, name: "Pin" },
  { action: "block", icon: Ban, name: "Block" },
];

interface ActionsProps {
  resultState: ResultState;
  onAction(action: ResultAction): unknown;
}

/** More, less, pin and block. Each shows the stored state, and a second press reverts it. */
export function Actions({
  title,
  resultState,
  showsNames,
  onAction,
}: ActionsProps & { title?: string | null; showsNames?: boolean }) {
  return (
    <fieldset class="actions" aria-label={title ?? undefined}>
      {BUTTONS.map(({ action, icon, name }) => {
        const isRule = action === "pin" || action === "block";
        const pressed = isPressed(action, resultState);
        return (
          (pressed || (isRule ? resultState.target : resultState.isLearnable)) && (
            <Button
              key={action}
              kind={showsNames ? undefined : "quiet"}
              icon={icon}
              label={`${name} ${isRule ? describeTarget(action, resultState) : "like this"}`}
              pressed={pressed}
              onClick={() => onAction(action)}
            >
              {showsNames && name}
            </Button>
          )
        );
      })}
    </fieldset>
  );
}

/** A block button for each channel, author or community of a result. */
export function AuthorActions({ resultState, onAction }: ActionsProps) {
  if (!resultState.authors?.length) return null;
  return (
    <div class="authors">
      {resultState.authors.map(({ name, url }, blockAuthor) => (
        <Button
          key={url}
          kind="quiet"
          icon={Ban}
          pressed={isPressed({ blockAuthor }, resultState)}
          onClick={() => onAction({ blockAuthor })}
        >
          <span>Block {name}</span>
        </Button>
      ))}
    </div>
  );
}
