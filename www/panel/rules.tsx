import { X } from "lucide";
import { PenchantError, type Rule } from "penchant";
import { reasonInWords } from "penchant/reasons";
import { IconButton } from "../icon.js";
import { reportFailure } from "../notice.js";
import { findPresetOfRule } from "../presets.js";
import type { Session } from "../session.js";
import { Field, Form, INVALID_TARGET_MESSAGE } from "./parts.js";

export function Rules({ session: { profile, summary } }: { session: Session }) {
  function describeRule(rule: Rule): string {
    const topic = rule.kind === "topic" && summary.topics.find(({ id }) => id === rule.value);
    return reasonInWords({ kind: "rule", effect: 0, rule: topic ? { ...rule, value: topic.label } : rule });
  }

  async function addRule({ action, kind, text }: Record<string, string>): Promise<void> {
    // The library accepts a host without a dot, such as "localhost", but no entry is on one.
    const hasPartialHost = kind !== "word" && /^[^./]+(\/|$)/.test(text.replace(/^https?:\/\//, ""));
    if (hasPartialHost) throw new PenchantError("invalid-option", "the rule's host must contain a dot");
    await profile.setRules({ action, kind, value: text } as Rule);
  }

  return (
    <>
      <p class="hint">
        A rule beats whatever was learned. Try blocking the site birds.example or pinning the word “guitar”.
      </p>
      <ul aria-label="Rules">
        {profile.rules
          .filter((rule) => !findPresetOfRule(rule))
          .map((rule) => (
            <li key={`${rule.kind} ${rule.value}`}>
              <span>{describeRule(rule)}</span>
              <IconButton
                shape={X}
                label={`Take back: ${describeRule(rule)}`}
                onClick={() => reportFailure(profile.removeRules({ kind: rule.kind, value: rule.value }))}
              />
            </li>
          ))}
      </ul>
      <Form onSubmit={addRule} invalidInputMessage={INVALID_TARGET_MESSAGE}>
        <select name="action" aria-label="Action" class="half">
          <option value="block">Block</option>
          <option value="lower">Lower</option>
          <option value="raise">Raise</option>
          <option value="pin">Pin</option>
        </select>
        <select name="kind" aria-label="Target" class="half">
          <option value="site">the site</option>
          <option value="path">the path</option>
          <option value="word">the word</option>
        </select>
        <Field label="Site, path or word" hint="birds.example" action="Add rule" />
      </Form>
    </>
  );
}
