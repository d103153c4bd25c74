import type { ComponentChildren } from "preact";
import { reportFailure } from "../notice.js";

interface FormProps {
  onSubmit(fields: Record<string, string>): unknown;
  /** The notice for an `invalid-option` error. */
  invalidInputMessage?: string;
  children: ComponentChildren;
}

/** A form that passes its fields by name to `onSubmit`, and resets once that succeeds. */
export function Form(props: FormProps) {
  async function submit(form: HTMLFormElement): Promise<void> {
    await props.onSubmit(Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, `${value}`.trim()])));
    form.reset();
  }
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        reportFailure(submit(event.currentTarget), props.invalidInputMessage);
      }}
    >
      {props.children}
    </form>
  );
}

export const INVALID_TARGET_MESSAGE = "Type a site such as birds.example, a page such as birds.example/owl, or a word.";

/** The text field and the button that end a `Form`. The field's name is "text". */
export function Field({ label, hint, action }: { label: string; hint: string; action: string }) {
  return (
    <>
      <input
        name="text"
        aria-label={label}
        placeholder={hint}
        required
        pattern=".*\S.*"
        maxLength={80}
        autocomplete="off"
      />
      <button type="submit">{action}</button>
    </>
  );
}

interface ShareProps {
  label: string;
  /** What the user added themselves has none. */
  weight?: number;
}

/** A name on a bar for its share of the user's attention. */
export function Bar({ label, weight }: ShareProps) {
  return (
    <span class="share" style={{ "--weight": weight ?? 0 }}>
      <span>{label}</span>
      <small>{weight === undefined ? "added by you" : `${Math.round(weight * 100)}%`}</small>
    </span>
  );
}

/** A line of a list: a bar, and perhaps buttons. */
export function Share({ label, weight, children }: ShareProps & { children?: ComponentChildren }) {
  return (
    <li>
      <Bar label={label} weight={weight} />
      {children}
    </li>
  );
}
