import { type Bar, CHARTS, describeSearches } from "penchant/logs";
import { useLoaded } from "../app.js";
import { Card, Empty } from "../parts.js";
import { background } from "../remote.js";
import { count, percent } from "../words.js";
import { Chart } from "./controls.js";

const MAX_EVENT_COUNT = 10_000;

async function loadDescription() {
  const history = await background.history({ limit: MAX_EVENT_COUNT });
  return { description: await describeSearches(history, { wasm: "logs.wasm" }) };
}

function Columns({ bars }: { bars: Bar[] }) {
  const maxShare = Math.max(...bars.map(({ share }) => share));
  return (
    <ol class="columns">
      {bars.map(({ label, count, share }) => (
        <li key={label} style={{ "--share": share / maxShare }}>
          <span>{label}</span>
          <i />
          <small>{count || ""}</small>
        </li>
      ))}
    </ol>
  );
}

export function SearchesView() {
  const loaded = useLoaded(loadDescription);
  if (!loaded) return null;
  const { description } = loaded;
  const hint = `Counted on this device, from your latest ${count(MAX_EVENT_COUNT, "event")}.`;
  return (
    <>
      <Card title="How you search" hint={hint}>
        {description ? (
          <dl class="figures">
            {Object.entries({
              Searches: description.searches,
              "Results opened": description.clicks,
              "Of those you saw": percent(description.clickThroughRate),
            }).map(([name, value]) => (
              <div key={name}>
                <dt>{name}</dt>
                <dd>{value}</dd>
              </div>
            ))}
          </dl>
        ) : (
          <Empty>No searches yet.</Empty>
        )}
      </Card>
      {CHARTS.map(({ chart, title, note, ordered }) => {
        const bars = description?.[chart] ?? [];
        const shares = bars.map(({ label, share }) => ({ label, weight: share }));
        return (
          bars.length > 0 && (
            <Card key={chart} title={title} hint={note}>
              {ordered ? <Columns bars={bars} /> : <Chart bars={shares} maxWeight={1} controls={() => null} />}
            </Card>
          )
        );
      })}
    </>
  );
}
