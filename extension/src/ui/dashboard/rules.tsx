import { X } from "lucide";
import type { Rule, RuleTarget } from "penchant/slim";
import { useState } from "preact/hooks";
import { parseWebUrl } from "../../shared/url.js";
import { useApp, useLoaded } from "../app.js";
import { Button, Card, Empty } from "../parts.js";
import { background } from "../remote.js";
import { count, RULE_STATES, ruleName } from "../words.js";
import { Blocklists } from "./blocklists.js";
import { AddForm, parseSiteName } from "./controls.js";

const SHOWN_RULES = 50;

/** Splits a comma-separated list of words or sites. A comma between digits, or in a URL's path, separates nothing. */
function splitTargets(kind: RuleTarget["kind"], text: string): string[] {
  const separator = kind !== "word" && text.includes("/") ? /[,;]\s/ : /(?<!\d),|,(?!\d)|[;，、]/;
  const parts = text.split(separator).flatMap((part) => part.trim() || []);
  return parts.length > 0 ? parts : [text];
}

/** A URL gives a path rule if it has a path, and else a site rule, whichever of the two kinds was selected. */
function parseTarget(kind: RuleTarget["kind"], text: string): RuleTarget {
  if (kind === "word" || (kind === "path" && /^\/[^/]/.test(text))) return { kind, value: text };
  const bare = text.replace(/^(\*|https?):\/\//i, "").replace(/\/\*$/, "");
  const site = parseSiteName(text.startsWith("*:") ? bare : text);
  const url = parseWebUrl(`https://${bare.replace(/^\*?\./, "")}`);
  const path = url ? url.pathname.replace(/\/$/, "") + url.search : "";
  return path ? { kind: "path", value: site + path } : { kind: "site", value: site };
}

function RuleList({ filter, setFilter }: { filter: string; setFilter(filter: string): void }) {
  const { rules, act } = useApp();
  const [limit, setLimit] = useState(SHOWN_RULES);
  const topics = useLoaded(async () =>
    rules.some(({ kind }) => kind === "topic") ? (await background.summary()).topics : [],
  );
  const getRuleLabel = (rule: Rule) =>
    (rule.kind === "topic" && topics?.find(({ id }) => id === rule.value)?.label) || ruleName(rule);
  const matching = rules
    .filter((rule) => `${RULE_STATES[rule.action]} ${getRuleLabel(rule)}`.toLowerCase().includes(filter.toLowerCase()))
    .reverse();
  const removeRules = (removed: Rule[]) =>
    act(
      background.removeRules(removed.map(({ kind, value }) => ({ kind, value }))),
      `Removed ${count(removed.length, "rule")}.`,
      () => background.setRules(removed),
    );

  if (rules.length === 0) return <Empty>No rules yet.</Empty>;
  if (!topics) return null;
  return (
    <>
      {(rules.length > SHOWN_RULES || filter) && (
        <div class="line">
          <input
            type="search"
            aria-label="Find a rule"
            placeholder="Find a rule"
            value={filter}
            onInput={(event) => setFilter(event.currentTarget.value)}
          />
          {matching.length > 0 && (
            <Button onClick={() => removeRules(matching)}>Remove {count(matching.length, "rule")}</Button>
          )}
        </div>
      )}
      <ul class="rows">
        {matching.slice(0, limit).map((rule) => (
          <li key={`${rule.kind} ${rule.value}`}>
            <span class={`tag ${rule.action}`}>{RULE_STATES[rule.action]}</span>
            <span class="label">{getRuleLabel(rule)}</span>
            <small>{rule.kind}</small>
            <Button
              kind="quiet"
              icon={X}
              label={`Remove the rule for ${getRuleLabel(rule)}`}
              onClick={() => removeRules([rule])}
            />
          </li>
        ))}
      </ul>
      {matching.length === 0 && <Empty>None of your {count(rules.length, "rule")} matches.</Empty>}
      {matching.length > limit && (
        <Button onClick={() => setLimit(4 * limit)}>
          Show older rules ({count(matching.length - limit, "more", "more")})
        </Button>
      )}
    </>
  );
}

export function RulesView() {
  const [filter, setFilter] = useState("");
  async function addRule(text: string, fields: FormData) {
    const kind = fields.get("kind") as Rule["kind"];
    const action = fields.get("action") as Rule["action"];
    await background.setRules(splitTargets(kind, text).map((part) => ({ ...parseTarget(kind, part), action })));
    setFilter("");
  }
  return (
    <>
      <Card
        title="Your rules"
        hint="A rule beats anything that was learned. Pinned results come first, and blocked ones are hidden."
      >
        <AddForm label="Site, path or word" placeholder="example.com, example.com/docs or a word" onAdd={addRule}>
          <select name="action" aria-label="Action">
            <option value="raise">Raise</option>
            <option value="pin">Pin</option>
            <option value="lower">Lower</option>
            <option value="block">Block</option>
          </select>
          <select name="kind" aria-label="Kind of rule">
            <option value="site">the site</option>
            <option value="path">the path</option>
            <option value="word">the word</option>
          </select>
        </AddForm>
        <RuleList filter={filter} setFilter={setFilter} />
      </Card>
      <Blocklists />
    </>
  );
}
