import { Pencil, RefreshCw, X } from "lucide";
import { useRef, useState } from "preact/hooks";
import { MAX_LIST_LENGTH } from "../../shared/blocklists.js";
import { useApp, useLoaded } from "../app.js";
import { Button, Card } from "../parts.js";
import { background } from "../remote.js";
import { count } from "../words.js";
import { FileButton } from "./controls.js";

type List = Awaited<ReturnType<typeof background.blocklists>>[number];

type ListNames = Parameters<typeof background.saveBlocklist>[1];

/** The editor's content. `previousName` is set while a stored list is being edited. */
interface Draft {
  name: string;
  text: string;
  previousName?: string;
}

const EMPTY_DRAFT: Draft = { name: "", text: "" };
/** A longer list makes the text area unresponsive. */
const MAX_EDITABLE_LENGTH = 2_000_000;

function UnreadLines({ list: { unread, unreadLines } }: { list: List }) {
  return (
    <details>
      <summary>{count(unread, "line was", "lines were")} left out</summary>
      <ul class="unread">
        {unreadLines.map(({ number, text, why }) => (
          <li key={number}>
            Line {number}: {why}. <code>{text}</code>
          </li>
        ))}
        {unread > unreadLines.length && <li>And {count(unread - unreadLines.length, "other")}.</li>}
      </ul>
    </details>
  );
}

/** The imported lists, each of which is replaced or removed whole. */
export function Blocklists() {
  const { act, notify } = useApp();
  const lists = useLoaded(() => background.blocklists());
  const [draft, setDraft] = useState(EMPTY_DRAFT);
  const editor = useRef<HTMLTextAreaElement>(null);

  async function saveList(text: string, names: ListNames) {
    const { name, rules, unread, replaced } = await background.saveBlocklist(text, names);
    const leftOut = unread > 0 ? ` ${count(unread, "line was", "lines were")} left out.` : "";
    notify({
      text: `${replaced === undefined ? "Imported" : "Replaced"} “${name}”: ${count(rules, "rule")}.${leftOut}`,
      undo: () =>
        replaced === undefined
          ? background.removeBlocklist(name)
          : background.saveBlocklist(replaced, { name: names.previousName ?? name, previousName: name }),
    });
  }
  async function saveDraft(text: string, fileName?: string) {
    const { previousName } = draft;
    await saveList(text, { name: draft.name.trim() || previousName, fileName, previousName });
    setDraft({ name: "", text: fileName && !previousName ? draft.text : "" });
  }
  async function editList(name: string) {
    const text = (await background.blocklistText(name)) ?? "";
    if (text.length > MAX_EDITABLE_LENGTH)
      throw new Error("That list is too long to edit here. Replace it with a file.");
    setDraft({ name, text, previousName: name });
    editor.current?.focus();
  }
  async function removeList(name: string) {
    const text = await background.removeBlocklist(name);
    notify({ text: `Removed “${name}”.`, undo: () => background.saveBlocklist(text ?? "", { name }) });
  }

  return (
    <Card
      title="Block lists"
      hint="uBlacklist rules, plain domains or a hosts file. Your own rules beat them. A list is never fetched: replace it to update it."
    >
      <ul class="rows">
        {lists?.map((list) => (
          <li key={list.name}>
            <div class="label">
              {list.name}
              <small>
                {count(list.rules, "rule")} · {new Date(list.time).toLocaleDateString("en", { dateStyle: "medium" })}
              </small>
              {list.unread > 0 && <UnreadLines list={list} />}
            </div>
            <span class="actions">
              <Button kind="quiet" icon={Pencil} label={`Edit ${list.name}`} onClick={() => act(editList(list.name))} />
              <FileButton
                kind="quiet"
                icon={RefreshCw}
                label={`Replace ${list.name} with a file`}
                maxBytes={MAX_LIST_LENGTH}
                onText={(text) => saveList(text, { name: list.name })}
              />
              <Button kind="quiet" icon={X} label={`Remove ${list.name}`} onClick={() => act(removeList(list.name))} />
            </span>
          </li>
        ))}
      </ul>
      <textarea
        ref={editor}
        aria-label="The list's rules"
        placeholder={'*://*.example.com/*\ntitle *= "sponsored" i\nexample.org'}
        rows={4}
        spellcheck={false}
        value={draft.text}
        onInput={(event) => setDraft({ ...draft, text: event.currentTarget.value })}
      />
      <div class="line">
        <input
          aria-label="The list's name"
          placeholder="Name (optional)"
          maxLength={80}
          value={draft.name}
          onInput={(event) => setDraft({ ...draft, name: event.currentTarget.value })}
        />
        <Button onClick={() => act(saveDraft(draft.text))}>
          {draft.previousName ? "Save changes" : "Import this text"}
        </Button>
        {draft.previousName && <Button onClick={() => setDraft(EMPTY_DRAFT)}>Cancel</Button>}
        <FileButton maxBytes={MAX_LIST_LENGTH} onText={saveDraft}>
          Import a file
        </FileButton>
      </div>
    </Card>
  );
}
