import type { IconNode } from "lucide";
import { type ComponentChildren, h } from "preact";
import { useId } from "preact/hooks";

export function Icon({ shape }: { shape: IconNode }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      {shape.map(([tag, attributes]) => h(tag, { ...attributes }))}
    </svg>
  );
}

export function Brand() {
  return (
    <span class="brand">
      <img src="icons/icon-128.png" alt="" width="26" height="26" />
      Penchant
    </span>
  );
}

export interface ButtonProps {
  onClick(): unknown;
  icon?: IconNode;
  kind?: "primary" | "danger" | "quiet";
  /** The name that screen readers say, and the tooltip, where the text alone is not enough. */
  label?: string;
  pressed?: boolean;
  children?: ComponentChildren;
}

export function Button({ onClick, icon, kind, label, pressed, children }: ButtonProps) {
  // The first click of a double click may have moved another row's button under the pointer.
  const press = ({ detail }: MouseEvent) => detail < 2 && onClick();
  return (
    <button type="button" class={kind} aria-label={label} title={label} aria-pressed={pressed} onClick={press}>
      {icon && <Icon shape={icon} />}
      {children}
    </button>
  );
}

export function Card({ title, hint, children }: { title: string; hint?: string; children: ComponentChildren }) {
  const id = useId();
  return (
    <section class="card" aria-labelledby={id}>
      <h2 id={id}>{title}</h2>
      {hint && <p class="hint">{hint}</p>}
      {children}
    </section>
  );
}

export function Switch(props: { label: string; hint?: string; checked: boolean; onChange(checked: boolean): unknown }) {
  return (
    <label class="setting">
      <span>
        {props.label}
        {props.hint && <small>{props.hint}</small>}
      </span>
      <input
        type="checkbox"
        role="switch"
        aria-checked={props.checked}
        checked={props.checked}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
    </label>
  );
}

export function Empty({ children }: { children: ComponentChildren }) {
  return <p class="empty">{children}</p>;
}
