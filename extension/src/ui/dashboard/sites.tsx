import { ArrowDown, ArrowUp, Ban, Pin, Trash2 } from "lucide";
import type { Weighted } from "penchant/slim";
import { useState } from "preact/hooks";
import { useLoaded } from "../app.js";
import { useForgetSite } from "../forget.js";
import { Button, Card, Empty } from "../parts.js";
import { background } from "../remote.js";
import { count } from "../words.js";
import { Chart, RuleButton } from "./controls.js";

function SiteControls({ site }: { site: string }) {
  const forget = useForgetSite();
  const rule = useLoaded(async () => (await background.getSiteRule(site)) ?? undefined, [site]);
  const target = { kind: "site", value: site } as const;
  return (
    <>
      <RuleButton target={target} rule={rule} action="pin" icon={Pin} label={`Pin ${site}`} />
      <RuleButton target={target} rule={rule} action="raise" icon={ArrowUp} label={`Raise ${site}`} />
      <RuleButton target={target} rule={rule} action="lower" icon={ArrowDown} label={`Lower ${site}`} />
      <RuleButton target={target} rule={rule} action="block" icon={Ban} label={`Block ${site}`} />
      <Button kind="quiet" icon={Trash2} label={`Forget ${site}`} onClick={() => forget(site)} />
    </>
  );
}

const SHOWN_SITES = 50;

/** Reduces a pasted URL to its host, as the lists display it. */
const normalizeSearch = (text: string) => text.toLowerCase().replace(/\s|https?:\/\/|\bwww\.|\/.*/g, "");

/** The sites that are too small a share for the chart. */
function OtherSites({ charted, search }: { charted: string[]; search: string }) {
  const [limit, setLimit] = useState(SHOWN_SITES);
  const others = useLoaded(() => background.getVisitedSites(charted), [String(charted)]) ?? [];
  const matching = others.filter(({ site }) => site.includes(search));
  if (matching.length === 0) return null;
  return (
    <Card title={count(matching.length, "other site")}>
      <ul class="rows">
        {matching.slice(0, limit).map(({ site, pages }) => (
          <li key={site}>
            <span class="label">
              {site}
              <small>opened {count(pages, "time")}</small>
            </span>
            <span class="actions">
              <SiteControls site={site} />
            </span>
          </li>
        ))}
      </ul>
      {matching.length > limit && <Button onClick={() => setLimit(4 * limit)}>Show more sites</Button>}
    </Card>
  );
}

export function SitesView() {
  const [search, setSearch] = useState("");
  const sites = useLoaded(() => background.summary())?.sites;
  const matching = sites?.filter(({ label }) => label.includes(search)) ?? [];
  return (
    <>
      <Card title="Where you read most" hint="Pin, raise, lower or block a site in your results, or forget it.">
        {sites?.length === 0 ? (
          <Empty>No sites yet.</Empty>
        ) : (
          <div class="line">
            <input
              type="search"
              aria-label="Find a site"
              placeholder="Find a site"
              onInput={({ currentTarget: { value } }) => setSearch(normalizeSearch(value))}
            />
          </div>
        )}
        {search && matching.length === 0 && <Empty>None of your most read sites matches.</Empty>}
        <Chart
          bars={matching}
          maxWeight={sites?.[0]?.weight}
          controls={({ label }: Weighted) => <SiteControls site={label} />}
        />
      </Card>
      {sites && <OtherSites charted={sites.map(({ label }) => label)} search={search} />}
    </>
  );
}
