import type { Trial } from "penchant/slim";
import { useApp, useLoaded } from "../app.js";
import { Card, Empty, Switch } from "../parts.js";
import { background } from "../remote.js";
import { percent } from "../words.js";

function describeTrial({ interval: [low, high] }: Trial): string {
  if (low > 0.5) return "Yes: you prefer Penchant’s order";
  return high < 0.5 ? "No: you prefer the sites’ own order" : "Too early to tell";
}

function Outcome({ trial }: { trial: Trial }) {
  const { wins, losses, ties, interval } = trial;
  const [low, high] = interval;
  const tallies = { "Penchant won": wins, "The site won": losses, Ties: ties };
  return (
    <Card title={describeTrial(trial)}>
      <dl class="figures">
        {Object.entries(tallies).map(([name, number]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{number}</dd>
          </div>
        ))}
      </dl>
      <div class="interval" style={{ "--low": low, "--high": high }} aria-hidden="true">
        <small>The site is better</small>
        <small>Even</small>
        <small>Penchant is better</small>
      </div>
      <p class="hint">
        With 95% confidence, Penchant wins between {percent(low)} and {percent(high)} of the searches that have a
        winner. It helps when that whole range lies above 50%.
      </p>
    </Card>
  );
}

export function HelpingView() {
  const { preferences, act } = useApp();
  const trial = useLoaded(() => background.trial());
  const hasOutcome = trial && trial.wins + trial.losses + trial.ties > 0;
  return (
    <>
      <Card
        title="A fair trial"
        hint="The site’s order and Penchant’s take turns to pick results, like captains picking teams. The side whose picks you open wins that search. The count stays on this device."
      >
        <Switch
          label="Run the trial"
          hint="While it runs, only about half of each list is in your order."
          checked={preferences.trial}
          onChange={(trial) => act(background.prefer({ trial }))}
        />
        {preferences.trial && !hasOutcome && (
          <Empty>No result yet. Search as usual, and look again in a few days.</Empty>
        )}
      </Card>
      {hasOutcome && <Outcome trial={trial} />}
    </>
  );
}
