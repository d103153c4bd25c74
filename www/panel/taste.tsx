import { reportFailure } from "../notice.js";
import { getActivePreset, PRESET_NAMES, selectPreset } from "../presets.js";
import type { Session } from "../session.js";
import { InterestLine } from "./interest.js";
import { Field, Form, Share } from "./parts.js";
import { Topics } from "./topics.js";

const MAX_SITES = 3;
const MAX_WORDS = 10;

export function Taste({ session }: { session: Session }) {
  const { profile, summary } = session;

  return (
    <>
      <h3>Starting point</h3>
      <p class="hint">Borrow a taste to begin with. What you open soon outweighs it.</p>
      <div class="chips starts">
        {PRESET_NAMES.map((name) => {
          const isChosen = getActivePreset(profile) === name;
          return (
            <button
              key={name}
              type="button"
              aria-pressed={isChosen}
              onClick={() => reportFailure(selectPreset(profile, isChosen ? undefined : name))}
            >
              {name}
            </button>
          );
        })}
      </div>

      <h3>Interests</h3>
      {summary.interests.length === 0 && (
        <p class="hint">None yet. Tap the heart on two or three entries, or name something that you love.</p>
      )}
      <ul aria-label="Interests">
        {summary.interests.map((interest) => (
          <InterestLine key={interest.id} interest={interest} session={session} />
        ))}
      </ul>
      <Form
        onSubmit={({ text }) => profile.addInterest(text)}
        invalidInputMessage="Name an interest in a word or two, such as sailing."
      >
        <Field label="New interest" hint="Sailing, jazz, Italian food…" action="Add" />
      </Form>

      {summary.sites.length > 0 && <h3>Sites</h3>}
      <ul aria-label="Sites">
        {summary.sites.slice(0, MAX_SITES).map((site) => (
          <Share key={site.label} {...site} />
        ))}
      </ul>

      {summary.words.length > 0 && <h3>Words</h3>}
      <ul aria-label="Words" class="words">
        {summary.words.slice(0, MAX_WORDS).map(({ label, weight }) => (
          <li key={label}>
            {label} <small>{Math.max(1, Math.round(weight * 100))}%</small>
          </li>
        ))}
      </ul>

      {summary.topics.length > 0 && <Topics session={session} />}
    </>
  );
}
