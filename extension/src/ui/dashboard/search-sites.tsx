import { Pencil, X } from "lucide";
import { useState } from "preact/hooks";
import { parseSite } from "../../sites/custom.js";
import { bundledSites } from "../../sites/index.js";
import type { Site } from "../../sites/site.js";
import { useApp } from "../app.js";
import { Button, Card, Switch } from "../parts.js";
import { background } from "../remote.js";
import { SiteList } from "./controls.js";

const EXAMPLE: Site = {
  name: "Example",
  hosts: ["example.com"],
  pages: "^/search",
  query: ["q"],
  layouts: [{ list: "#results", result: ".result", link: "h3 a", text: ".snippet", skip: ".ad" }],
};

const asJson = (site: Site) => JSON.stringify(site, null, 2);

export function SearchSitesView() {
  const { preferences, settings, act } = useApp();
  const { customSites, searxngHosts } = preferences;
  const [json, setJson] = useState(asJson(EXAMPLE));
  /** The saved site that was last opened in the editor, as JSON. */
  const [edited, setEdited] = useState<string>();
  const keep = (sites: Site[]) => background.prefer({ customSites: sites });
  const undo = () => keep(customSites);
  function edit(site: Site) {
    setJson(asJson(site));
    setEdited(asJson(site));
  }
  // Names may repeat. A site replaces the one for the same pages, or the one that it is an edit of.
  async function save() {
    const site = parseSite(json);
    const isReplaced = (old: Site) =>
      old.hosts.some((host) => site.hosts.includes(host)) && (old.pages === site.pages || asJson(old) === edited);
    await keep([...customSites.filter((old) => !isReplaced(old)), site]);
    setEdited(undefined);
  }

  return (
    <>
      <Card title="Where Penchant re-orders" hint="These are built in. Choose one to copy it into the editor below.">
        <ul class="chips">
          {bundledSites.map((site) => (
            <li key={site.name}>
              <Button kind="quiet" onClick={() => edit(site)}>
                {site.name}
              </Button>
            </li>
          ))}
        </ul>
        <Switch
          label="Re-order results"
          hint="When this is off, every list stays as it came, and nothing is hidden. Penchant still learns."
          checked={settings.personalise}
          onChange={(personalise) => act(background.configure({ personalise }))}
        />
        <Switch
          label="Show a button on each result"
          hint="It says why the result moved, and offers more, less, pin and block."
          checked={preferences.pageControls}
          onChange={(pageControls) => act(background.prefer({ pageControls }))}
        />
      </Card>
      <Card
        title="For you"
        hint="On all other sites, lists change only while For you is on. A site can then see which of its cards are marked, moved or hidden."
      >
        <Switch
          label="For you on all sites"
          checked={preferences.forYouEverywhere}
          onChange={(isOn) => act(background.setForYouEverywhere(isOn))}
        />
        <ul class="rows">
          {Object.entries(preferences.forYouSites).map(([site, isOn]) => (
            <li key={site}>
              <span class="label">
                {site}
                <small>{isOn ? "on" : "off"}</small>
              </span>
              <Button
                kind="quiet"
                icon={X}
                label={`Remove the choice for ${site}`}
                onClick={() => act(background.setForYou(site, null))}
              />
            </li>
          ))}
        </ul>
      </Card>
      <Card title="SearXNG" hint="Name the host of the instance that you use.">
        <SiteList
          label="SearXNG host"
          acceptsPaths
          sites={searxngHosts}
          onChange={(hosts) => background.prefer({ searxngHosts: hosts })}
        />
      </Card>
      <Card
        title="Add or mend a site"
        hint="Teach a site from the popup by clicking one card, or describe its list here with CSS selectors. Yours is used in place of a built-in site at the same address."
      >
        <ul class="rows">
          {customSites.map((site) => (
            <li key={asJson(site)}>
              <span class="label">
                {site.name}
                <small>{site.hosts.join(", ")}</small>
              </span>
              <Button kind="quiet" icon={Pencil} label={`Edit ${site.name}`} onClick={() => edit(site)} />
              <Button
                kind="quiet"
                icon={X}
                label={`Remove ${site.name}`}
                onClick={() => act(keep(customSites.filter((other) => other !== site)), `Removed ${site.name}.`, undo)}
              />
            </li>
          ))}
        </ul>
        <textarea
          aria-label="The site, as JSON"
          rows={12}
          spellcheck={false}
          value={json}
          onInput={(event) => setJson(event.currentTarget.value)}
        />
        <div class="line">
          <Button onClick={() => act(save, "Saved. Reload the site to see it work.", undo)}>Save site</Button>
        </div>
      </Card>
    </>
  );
}
