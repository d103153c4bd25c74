import { type IconNode, Upload, X } from "lucide";
import type { Rule, RuleTarget, Weighted } from "penchant/slim";
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { getHost } from "../../shared/url.js";
import { useApp } from "../app.js";
import { Button, type ButtonProps } from "../parts.js";
import { background } from "../remote.js";
import { percent } from "../words.js";

/** An interest that the person typed has had no share of their attention. */
const isAdded = (bar: Weighted) => "added" in bar && bar.added === true;

interface ChartProps<T> {
  bars: T[];
  /** The weight of a full bar. Default: the heaviest. */
  maxWeight?: number;
  controls(bar: T): ComponentChildren;
  /** What stands in place of a bar's plain name, and what goes under its row. */
  name?(bar: T): ComponentChildren;
  below?(bar: T): ComponentChildren;
}

/** A bar chart of shares, with the controls for each bar beside it. */
export function Chart<T extends Weighted>(props: ChartProps<T>) {
  const maxWeight = props.maxWeight || Math.max(0, ...props.bars.map((bar) => (isAdded(bar) ? 0 : bar.weight))) || 1;
  return (
    <ul class="chart">
      {props.bars.map((bar) => (
        <li key={"id" in bar ? bar.id : bar.label}>
          <span class="label">{props.name?.(bar) ?? bar.label}</span>
          {isAdded(bar) ? (
            <small class="note">Added by you</small>
          ) : (
            <>
              <span class="bar" style={{ "--share": bar.weight / maxWeight }} />
              <small>{percent(bar.weight)}</small>
            </>
          )}
          <span class="actions">{props.controls(bar)}</span>
          {props.below?.(bar)}
        </li>
      ))}
    </ul>
  );
}

interface RuleButtonProps {
  target: RuleTarget;
  /** The rule that holds for `target` now, which may be a parent site's. */
  rule: Rule | undefined;
  action: Rule["action"];
  icon: IconNode;
  label: string;
}

export function RuleButton({ target, rule, action, ...button }: RuleButtonProps) {
  const { act } = useApp();
  const pressed = rule?.action === action;
  const toggle = () =>
    pressed
      ? background.removeRules([{ kind: rule.kind, value: rule.value }])
      : background.setRules([{ ...target, action }]);
  return <Button kind="quiet" {...button} pressed={pressed} onClick={() => act(toggle)} />;
}

interface AddFormProps {
  label: string;
  placeholder: string;
  onAdd(text: string, fields: FormData): Promise<unknown>;
  /** Further fields, in front of the text. */
  children?: ComponentChildren;
}

/** A text field that is cleared once its text has been accepted. */
export function AddForm({ label, placeholder, onAdd, children }: AddFormProps) {
  const { act } = useApp();
  const input = useRef<HTMLInputElement>(null);
  async function add(fields: FormData) {
    await onAdd(String(fields.get("text")).trim(), fields);
    if (input.current) input.current.value = "";
  }
  return (
    <form
      class="line"
      onSubmit={(event) => {
        event.preventDefault();
        act(add(new FormData(event.currentTarget)));
      }}
    >
      {children}
      <input ref={input} name="text" aria-label={label} placeholder={placeholder} maxLength={300} required />
      <button type="submit">Add</button>
    </form>
  );
}

/** A name without a dot is more often half of a site's name than a host, unless it is written as an address. */
export function parseSiteName(text: string): string {
  const site = getHost(text.replace(/^\*?\./, ""));
  if (!site) throw new Error("That is not a site. Write it like example.com.");
  const isWhole = site.includes(".") || site === "localhost" || /^\*?\.|:/.test(text);
  if (!isWhole) throw new Error(`“${site}” is only part of a site’s name. Write all of it, like ${site}.com.`);
  return site;
}

/** Rejects a URL with a path, because the list would silently cover that URL's whole site. */
function parseWholeSite(text: string): string {
  const site = parseSiteName(text);
  if (/^[^/?#]*[/?#](?![/*]*$)/.test(text.replace(/^[\w*]+:\/\//, ""))) {
    throw new Error(`This list holds whole sites, not paths. To add all of that site, write ${site}.`);
  }
  return site;
}

interface SiteListProps {
  /** Accepts the URL of any page for its host, where adding the whole site is what the person means. */
  acceptsPaths?: boolean;
  label: string;
  sites: string[];
  onChange(sites: string[]): Promise<unknown>;
  controls?(site: string): ComponentChildren;
}

export function SiteList({ label, sites, onChange, controls, acceptsPaths }: SiteListProps) {
  const { act } = useApp();
  const parse = acceptsPaths ? parseSiteName : parseWholeSite;
  return (
    <>
      <AddForm
        label={label}
        placeholder="example.com"
        onAdd={(text) => onChange([...new Set([...sites, parse(text)])])}
      />
      <ul class="rows">
        {sites.map((site) => (
          <li key={site}>
            <span class="label">{site}</span>
            {controls?.(site)}
            <Button
              kind="quiet"
              icon={X}
              label={`Remove ${site}`}
              onClick={() => act(onChange(sites.filter((other) => other !== site)))}
            />
          </li>
        ))}
      </ul>
    </>
  );
}

/** Unlike `file.text()`, it follows a byte order mark, with which Windows marks UTF-16. */
function readText(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new Error("That file could not be read. Is it still there?"));
    reader.readAsText(file);
  });
}

interface FileButtonProps extends Omit<ButtonProps, "onClick"> {
  maxBytes: number;
  /** `name` is the file's, without its ending. */
  onText(text: string, name: string): Promise<unknown>;
}

export function FileButton({ maxBytes, onText, ...button }: FileButtonProps) {
  const { act } = useApp();
  const input = useRef<HTMLInputElement>(null);
  async function read(file: File) {
    if (file.size > maxBytes) throw new Error(`That file is too large: the limit is ${maxBytes / 1e6} MB.`);
    await onText(await readText(file), file.name.replace(/\.\w+$/, ""));
  }
  return (
    <>
      <Button icon={Upload} {...button} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        hidden
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          if (file) act(read(file));
          currentTarget.value = "";
        }}
      />
    </>
  );
}
