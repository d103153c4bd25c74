import { Check, EyeOff, type IconNode, Lock, NotebookPen } from "lucide";
import { useEffect, useRef } from "preact/hooks";
import { mount, useApp } from "./app.js";
import { Importer } from "./importer.js";
import { Brand, Button, Card, Icon, Switch } from "./parts.js";
import { background } from "./remote.js";

function Pledge({ icon, title, children }: { icon: IconNode; title: string; children: string | string[] }) {
  return (
    <section class="card">
      <Icon shape={icon} />
      <h2>{title}</h2>
      <p class="hint">{children}</p>
    </section>
  );
}

function Started() {
  const { preferences, act } = useApp();
  const heading = useRef<HTMLParagraphElement>(null);
  useEffect(() => heading.current?.focus(), []);
  return (
    <>
      <p class="started" ref={heading} tabIndex={-1}>
        <Icon shape={Check} /> Penchant is on. Read and search as usual. Click its icon to see what moved and why, or to
        find a page again.
      </p>
      <Card
        title="Use For you on every site?"
        hint="On front pages, video sites, forums and shops, For you marks the cards that fit, puts them first and applies your rules. A site can then see which of its cards are marked, moved or hidden, and could use that to probe your interests. Until you turn it on, here or for one site in the popup, those pages stay as they are."
      >
        <Switch
          label="For you on all sites"
          hint="Inboxes, account pages, and banking, health and local sites stay as they are."
          checked={preferences.forYouEverywhere}
          onChange={(isOn) => act(background.setForYouEverywhere(isOn))}
        />
      </Card>
      <Card
        title="Give it a head start"
        hint="Optional. Your browser will ask first, and only pages whose address and title show that they are public are taken."
      >
        <Importer />
      </Card>
      <a href="dashboard.html">Open the dashboard</a>
    </>
  );
}

function Welcome() {
  const { preferences, act } = useApp();
  const { retentionDays, startedAt } = preferences;
  return (
    <main>
      <Brand />
      <h1>
        What you care about, <em>first</em>.
      </h1>
      <p class="lead">
        Penchant learns from what you read, and puts what suits you first in search results, news, videos and shops.
      </p>
      <div class="pledges">
        <Pledge icon={NotebookPen} title="What is kept">
          The address, title, description and headings of pages you read, and your time on them. Your searches on
          supported sites, and the results and cards of public lists that you saw and opened. Activity is kept{" "}
          {retentionDays === null ? "until you forget it" : `for ${retentionDays} days`}.
        </Pledge>
        <Pledge icon={EyeOff} title="What is left out">
          Private windows, and anything you type into a page. Pages that look like your own account, inbox, order,
          sign-in or search. Mail, chat, office, banking, health and adult sites on its list, and local addresses.
        </Pledge>
        <Pledge icon={Lock} title="Where it stays">
          In this browser. Penchant has no account and no server, and sends nothing. A site can see how its own results
          were marked, moved or hidden, but never the reasons.
        </Pledge>
      </div>
      {startedAt === null ? (
        <p class="start">
          <Button kind="primary" onClick={() => act(background.start())}>
            Start
          </Button>
          Nothing is learned until you press it. You can pause or erase everything at any time.
        </p>
      ) : (
        <Started />
      )}
    </main>
  );
}

mount(<Welcome />);
