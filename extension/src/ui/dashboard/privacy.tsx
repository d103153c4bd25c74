import { useApp } from "../app.js";
import { useForgetSite } from "../forget.js";
import { Button, Card, Switch } from "../parts.js";
import { background } from "../remote.js";
import { SiteList } from "./controls.js";

export function PrivacyView() {
  const { preferences, settings, act } = useApp();
  const erase = useForgetSite();
  return (
    <>
      <Card title="What stays private">
        <ul class="points">
          <li>Everything is kept in this browser. Penchant makes no network request.</li>
          <li>
            It stores a page only on proof that it is published for anyone to read. It never learns from private
            windows, from the mail, chat, office, banking, health and adult sites on its list, or from local addresses.
          </li>
          <li>It keeps nothing that you type, except the query on a supported result page.</li>
          <li>
            The order itself is visible to the site whose results are re-ordered, and says something about your taste.
            The reasons never enter the page.
          </li>
        </ul>
        <Switch
          label="Pause learning"
          hint="The icon turns grey. Results are still re-ordered."
          checked={settings.paused}
          onChange={(paused) => act(background.configure({ paused }))}
        />
      </Card>
      <Card
        title="Deny list"
        hint="Never learn from these sites, even if they are allowed below. A name without “www.” covers its subdomains too."
      >
        <SiteList
          label="Site to deny"
          sites={settings.excludedSites}
          onChange={(excludedSites) => background.configure({ excludedSites })}
          controls={(site) => (
            <Button kind="quiet" label={`Erase the past of ${site}`} onClick={() => erase(site)}>
              Erase the past
            </Button>
          )}
        />
      </Card>
      <Card
        title="Allow list"
        hint="A site that you name here is learned from even if it is local or on Penchant’s list. Its private pages still stay out."
      >
        <SiteList
          label="Site to allow"
          sites={preferences.allowedSites}
          onChange={(allowedSites) => background.prefer({ allowedSites })}
        />
        <Switch
          label="Learn only from allowed sites"
          hint="Add your search engine too, if Penchant should learn from your searches."
          checked={preferences.allowOnly}
          onChange={(allowOnly) => act(background.prefer({ allowOnly }))}
        />
      </Card>
    </>
  );
}
