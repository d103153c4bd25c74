import { Download, Trash2, Upload } from "lucide";
import { useReducer, useRef } from "preact/hooks";
import { Icon, IconButton } from "../icon.js";
import { describeImport, describeRemovals } from "../messages.js";
import { notify, reportFailure } from "../notice.js";
import { deleteDatabase, listStoredNames, removeStoredName } from "../profiles.js";
import type { Session } from "../session.js";
import { Field, Form } from "./parts.js";

interface Props {
  session: Session;
  onSwitch(name: string): void;
}

export function Settings({ session, onSwitch }: Props) {
  const { profile } = session;
  const { paused, personalise } = profile.settings;

  return (
    <>
      <label class="toggle">
        Personalise the lists
        <input
          type="checkbox"
          checked={personalise}
          onChange={() => reportFailure(profile.configure({ personalise: !personalise }))}
        />
      </label>
      <label class="toggle">
        Pause learning
        <input
          type="checkbox"
          checked={paused}
          onChange={() => reportFailure(profile.configure({ paused: !paused }))}
        />
      </label>

      <Profiles session={session} onSwitch={onSwitch} />
      <Transfer session={session} />
      <Storage session={session} />
    </>
  );
}

function Profiles({ session, onSwitch }: Props) {
  const [, redraw] = useReducer((turn: number, _: unknown) => turn + 1, 0);
  const stored = listStoredNames();

  async function deleteProfile(name: string): Promise<void> {
    if (!confirm(`Delete the profile “${name}” and all that it holds?`)) return;
    removeStoredName(name);
    // The open profile is deleted as it closes.
    if (name === session.name) return onSwitch(listStoredNames()[0]);
    redraw(name);
    await deleteDatabase(name);
  }

  return (
    <>
      <h3>Profiles</h3>
      <ul aria-label="Profiles" class="chips">
        {[...new Set([session.name, ...stored])].sort().map((name) => (
          <li key={name}>
            <button type="button" aria-pressed={name === session.name} onClick={() => onSwitch(name)}>
              {name}
            </button>
            {stored.length > 1 && stored.includes(name) && (
              <IconButton shape={Trash2} label={`Delete ${name}`} onClick={() => reportFailure(deleteProfile(name))} />
            )}
          </li>
        ))}
      </ul>
      <Form onSubmit={({ text }) => onSwitch(text)}>
        <Field label="New profile" hint="Work, Guest…" action="Create" />
      </Form>
    </>
  );
}

function Transfer({ session: { profile } }: { session: Session }) {
  const picker = useRef<HTMLInputElement>(null);

  async function exportProfile(only?: "rules"): Promise<void> {
    const href = URL.createObjectURL(new Blob([await profile.export({ only })], { type: "text/plain" }));
    Object.assign(document.createElement("a"), { href, download: `penchant-${only ?? "profile"}.txt` }).click();
    URL.revokeObjectURL(href);
  }

  async function importProfile(input: HTMLInputElement): Promise<void> {
    const file = input.files?.[0];
    // Otherwise choosing the same file again would go unnoticed.
    input.value = "";
    if (!file) return;
    const text = await file.text();
    const removals = describeRemovals(await profile.previewImport(text));
    if (removals && !confirm(`This import ${removals}. Go on?`)) return;
    notify(describeImport(await profile.import(text)));
  }

  return (
    <>
      <h3>Take it with you</h3>
      <p class="buttons">
        <button type="button" onClick={() => reportFailure(exportProfile())}>
          <Icon shape={Download} /> Export
        </button>
        <button type="button" onClick={() => reportFailure(exportProfile("rules"))}>
          Rules only
        </button>
        <button type="button" onClick={() => picker.current?.click()}>
          <Icon shape={Upload} /> Import
        </button>
        <input
          ref={picker}
          type="file"
          hidden
          onChange={(event) => reportFailure(importProfile(event.currentTarget))}
        />
      </p>
    </>
  );
}

function Storage({ session: { profile } }: { session: Session }) {
  const { storage, events, bytes, evictable } = profile.status;

  async function requestPersistence(): Promise<void> {
    const isGranted = await profile.preventEviction();
    notify(isGranted ? "The browser will keep it." : "The browser declined. An export is the safe copy.");
  }

  return (
    <>
      <h3>Status</h3>
      <dl>
        <dt>Kept in</dt>
        <dd>{storage === "memory" ? "this tab only" : "this browser"}</dd>
        <dt>History entries</dt>
        <dd>{events}</dd>
        <dt>Size</dt>
        <dd>{(bytes / 1000).toFixed(1)} kB</dd>
      </dl>
      {storage === "indexeddb" && evictable && (
        <p class="buttons hint">
          The browser may delete it to free space.
          <button type="button" onClick={() => reportFailure(requestPersistence())}>
            Ask it not to
          </button>
        </p>
      )}
    </>
  );
}
