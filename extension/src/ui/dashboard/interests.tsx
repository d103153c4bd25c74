import { ChevronDown, ChevronRight, Minus, Plus, X } from "lucide";
import type { Interest, Topic } from "penchant/slim";
import { useState } from "preact/hooks";
import { useApp, useLoaded } from "../app.js";
import { Button, Card, Empty, Icon } from "../parts.js";
import { Hit } from "../recalled.js";
import { background } from "../remote.js";
import { count } from "../words.js";
import { AddForm, Chart, RuleButton } from "./controls.js";

const TOP_TOPICS = 6;
const TOP_WORDS = 24;
const FIRST_PAGES = 10;
const MAX_EVENTS = 2000;

function TopicControls({ id, label }: Topic) {
  const target = { kind: "topic", value: id } as const;
  const rule = useApp().rules.find(({ kind, value }) => kind === "topic" && value === id);
  return (
    <>
      <RuleButton target={target} rule={rule} action="raise" icon={Plus} label={`More ${label}`} />
      <RuleButton target={target} rule={rule} action="lower" icon={Minus} label={`Mute ${label}`} />
    </>
  );
}

const topicControls = (topic: Topic) => <TopicControls {...topic} />;

function Topics({ topics }: { topics: Topic[] }) {
  const heaviestFirst = topics.toSorted((a, b) => b.weight - a.weight);
  const under = (parent?: string) => heaviestFirst.filter((topic) => (topic.parent ?? undefined) === parent);
  const strongest = heaviestFirst.filter(({ parent, weight }) => parent && weight >= 0.01).slice(0, TOP_TOPICS);
  return (
    <Card title="Topics" hint="The named subjects closest to what you read. Ask for more of one, or mute it.">
      <Chart bars={strongest} controls={topicControls} />
      <details>
        <summary>All {topics.length} topics</summary>
        {under(undefined).map((broad) => (
          <details key={broad.id} name="topic">
            <summary>{broad.label}</summary>
            <Chart bars={[broad, ...under(broad.id)]} maxWeight={heaviestFirst[0]?.weight} controls={topicControls} />
          </details>
        ))}
      </details>
    </Card>
  );
}

/** The pages behind an interest, each once, the latest first. */
function PagesBehind({ interest }: { interest: string }) {
  const [limit, setLimit] = useState(FIRST_PAGES);
  const entries = useLoaded(() => background.history({ interest, limit: MAX_EVENTS }), [interest]);
  if (!entries) return null;
  const interactions = entries.flatMap(({ type, time, rows }) => rows.map((row) => ({ type, time, row })));
  const pages = [...Map.groupBy(interactions, ({ row }) => row.id ?? row.url ?? row.title)];
  return (
    <div class="behind">
      {pages.length === 0 && <Empty>You have read nothing on this yet.</Empty>}
      <ul class="rows remembered">
        {pages.slice(0, limit).map(([key, all]) => {
          const [{ row, time }] = all;
          const visits = all.filter(({ type }) => type === "visit").length;
          return (
            <li key={key}>
              <Hit hit={{ item: row, link: row.link, time, visits }} />
            </li>
          );
        })}
      </ul>
      {pages.length > limit && (
        <Button onClick={() => setLimit(5 * limit)}>Show more of its {count(pages.length, "page")}</Button>
      )}
    </div>
  );
}

export function InterestsView() {
  const { act } = useApp();
  const summary = useLoaded(() => background.summary());
  const [openId, setOpenId] = useState<string>();
  if (!summary) return null;
  const remove = ({ id, label }: Interest) =>
    act(background.removeInterest(id), `Removed “${label}”.`, background.undoRemoveInterest);

  return (
    <>
      <Card
        title="What you care about"
        hint="Each bar is a share of your attention. Open one to see its pages, remove one that is wrong, or add your own."
      >
        {summary.interests.length === 0 && <Empty>Nothing yet. Read a few pages, or add an interest.</Empty>}
        <Chart
          bars={summary.interests}
          name={({ id, label }) => (
            <button
              type="button"
              class="opener"
              aria-expanded={id === openId}
              onClick={() => setOpenId(id === openId ? undefined : id)}
            >
              <Icon shape={id === openId ? ChevronDown : ChevronRight} />
              {label}
            </button>
          )}
          below={({ id }) => id === openId && <PagesBehind interest={id} />}
          controls={(interest) => (
            <Button kind="quiet" icon={X} label={`Remove ${interest.label}`} onClick={() => remove(interest)} />
          )}
        />
        <AddForm
          label="Add an interest"
          placeholder="Add an interest, such as sea kayaking"
          onAdd={(text) => background.addInterest(text)}
        />
      </Card>
      {summary.topics.length > 0 && <Topics topics={summary.topics} />}
      {summary.words.length > 0 && (
        <Card title="Words that stand out">
          <ul class="chips">
            {summary.words.slice(0, TOP_WORDS).map(({ label }) => (
              <li key={label}>{label}</li>
            ))}
          </ul>
        </Card>
      )}
    </>
  );
}
