import { Minus, Plus } from "lucide";
import type { Topic } from "penchant";
import { IconButton } from "../icon.js";
import { reportFailure } from "../notice.js";
import type { Session } from "../session.js";
import { Share } from "./parts.js";

const MAX_TOPICS = 3;

/** The named topics of the meaning pack: the strongest few, then the whole tree. */
export function Topics({ session: { profile, summary } }: { session: Session }) {
  const { rules } = profile;
  const getChildren = (parent?: string) => summary.topics.filter((topic) => topic.parent === parent);
  const strongest = summary.topics
    .filter(({ parent, weight }) => parent && weight >= 0.01)
    .sort((a, b) => b.weight - a.weight)
    .slice(0, MAX_TOPICS);

  function getToggleProps({ id }: Topic, action: "raise" | "lower") {
    const rule = { kind: "topic", value: id, action } as const;
    const target = { kind: "topic", value: id } as const;
    const pressed = rules.some((set) => set.kind === "topic" && set.value === id && set.action === action);
    return { pressed, onClick: () => reportFailure(pressed ? profile.removeRules(target) : profile.setRules(rule)) };
  }

  const renderTopic = (topic: Topic) => (
    <Share key={topic.id} {...topic}>
      <IconButton shape={Plus} label={`More ${topic.label}`} {...getToggleProps(topic, "raise")} />
      <IconButton shape={Minus} label={`Mute ${topic.label}`} {...getToggleProps(topic, "lower")} />
    </Share>
  );

  return (
    <>
      <h3>Topics</h3>
      <ul aria-label="Topics">{strongest.map(renderTopic)}</ul>
      <details>
        <summary>All {summary.topics.length} topics</summary>
        {getChildren(undefined).map((broad) => (
          <details key={broad.id} name="topic">
            <summary>{broad.label}</summary>
            <ul>{[broad, ...getChildren(broad.id)].map(renderTopic)}</ul>
          </details>
        ))}
      </details>
    </>
  );
}
