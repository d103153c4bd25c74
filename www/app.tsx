import { Search } from "lucide";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Comparison } from "./comparison.js";
import { useFocusRecovery } from "./focus.js";
import { Icon } from "./icon.js";
import type { Entry, Library } from "./library.js";
import { describeProblem } from "./messages.js";
import { Notice, reportFailure } from "./notice.js";
import { Panel } from "./panel/panel.js";
import { listStoredNames, onDeleted } from "./profiles.js";
import { type Session, useCatalogue, useSession } from "./session.js";

/** Ambiguous queries, whose best result depends on the user. */
const SUGGESTIONS = ["bass", "rock", "sun", "italian"];

/** The library's default `strength`. */
const DEFAULT_STRENGTH = 0.5;
/** A constant, so that resetting an empty state causes no render. */
const NO_ENTRIES: Entry[] = [];

export function App({ library }: { library: Library }) {
  const [name, setName] = useState(listStoredNames()[0]);
  const [inputValue, setInputValue] = useState("");
  const [edition, setEdition] = useState(0);
  const [strength, setStrength] = useState(DEFAULT_STRENGTH);
  const session = useSession(name);
  const catalogue = useCatalogue(library.entries);
  const [skipped, setSkipped] = useState(NO_ENTRIES);
  const isEmpty = session?.profile.status.events === 0;
  useEffect(() => setSkipped(NO_ENTRIES), [name, isEmpty]);
  useEffect(() => onDeleted(name, () => setName(listStoredNames()[0])), [name]);
  useFocusRecovery();
  const query = inputValue.trim();
  const entries = useMemo(() => (query ? library.search(query) : library.feed(edition)), [library, query, edition]);

  return (
    <>
      <div class="browse">
        <search>
          <label class="query">
            <Icon shape={Search} />
            <input
              type="search"
              aria-label="Search"
              placeholder={`Search ${library.entries.length.toLocaleString("en")} entries`}
              maxLength={200}
              value={inputValue}
              onInput={(event) => setInputValue(event.currentTarget.value)}
            />
          </label>
          <div class="chips">
            <button type="button" aria-pressed={!query} onClick={() => setInputValue("")}>
              For you
            </button>
            {SUGGESTIONS.map((word) => (
              <button key={word} type="button" aria-pressed={query === word} onClick={() => setInputValue(word)}>
                {word}
              </button>
            ))}
          </div>
        </search>
        {session && <Banners session={session} />}
        {entries.length > 0 ? (
          <Comparison
            key={`${name} ${edition} ${query}`}
            session={session}
            entries={entries}
            catalogue={catalogue}
            skipped={skipped}
            onMore={(skipped) => {
              setSkipped(skipped);
              setEdition(edition + 1);
            }}
            query={query}
            strength={strength}
          >
            {query && (
              <label class="strength">
                Search engine{" "}
                <input
                  type="range"
                  aria-label="Strength"
                  min={0}
                  max={1}
                  step={0.1}
                  value={strength}
                  onInput={(event) => setStrength(event.currentTarget.valueAsNumber)}
                />{" "}
                Your taste
              </label>
            )}
          </Comparison>
        ) : (
          <p class="empty">No entry matches “{query}”.</p>
        )}
      </div>
      <Panel name={name} session={session} onSwitch={setName} />
      <Notice />
    </>
  );
}

/** Displays each condition that prevents learning, storing or ranking. */
function Banners({ session: { name, profile } }: { session: Session }) {
  const { status, settings } = profile;
  const renderBanner = (text: string, label: string, action: () => Promise<unknown>) => (
    <p class="banner">
      {text}
      <button type="button" onClick={() => reportFailure(action())}>
        {label}
      </button>
    </p>
  );
  return (
    <>
      {status.problem && (
        <p class="banner" role="alert">
          {describeProblem(status.problem.code)}
        </p>
      )}
      {!status.problem &&
        status.storage === "memory" &&
        renderBanner(`“${name}” is gone when you leave or switch profile.`, "Keep it on this device", () =>
          profile.startStoring(),
        )}
      {settings.paused && renderBanner("Learning is paused.", "Resume", () => profile.configure({ paused: false }))}
      {!settings.personalise &&
        renderBanner("Personalisation is off.", "Turn it on", () => profile.configure({ personalise: true }))}
    </>
  );
}
