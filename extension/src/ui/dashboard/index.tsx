import { ChartColumn, Database, Globe, History, ListChecks, ListOrdered, Scale, Shield, Sparkles } from "lucide";
import { useEffect, useState } from "preact/hooks";
import { describeProblem } from "../../shared/problems.js";
import { mount, useApp } from "../app.js";
import { Brand, Icon } from "../parts.js";
import { YourDataView } from "./data.js";
import { HelpingView } from "./helping.js";
import { HistoryView } from "./history.js";
import { InterestsView } from "./interests.js";
import { PrivacyView } from "./privacy.js";
import { QuarantineCard } from "./quarantine.js";
import { RulesView } from "./rules.js";
import { SearchSitesView } from "./search-sites.js";
import { SearchesView } from "./searches.js";
import { SitesView } from "./sites.js";

/** A view is one file and one line here. */
const VIEWS = [
  { id: "interests", title: "Interests", icon: Sparkles, View: InterestsView },
  { id: "sites", title: "Sites", icon: Globe, View: SitesView },
  { id: "rules", title: "Rules", icon: ListChecks, View: RulesView },
  { id: "history", title: "History", icon: History, View: HistoryView },
  { id: "searches", title: "Your searches", icon: ChartColumn, View: SearchesView },
  { id: "helping", title: "Is it helping?", icon: Scale, View: HelpingView },
  { id: "search-sites", title: "Search sites", icon: ListOrdered, View: SearchSitesView },
  { id: "privacy", title: "Privacy", icon: Shield, View: PrivacyView },
  { id: "data", title: "Your data", icon: Database, View: YourDataView },
] as const;

function Dashboard() {
  const { preferences, settings, status } = useApp();
  const [hash, setHash] = useState(location.hash);
  const current = VIEWS.find(({ id }) => `#${id}` === hash) ?? VIEWS[0];
  useEffect(() => {
    addEventListener("hashchange", () => {
      setHash(location.hash);
      document.querySelector("h1")?.focus();
    });
  }, []);
  useEffect(() => {
    document.title = `${current.title} · Penchant`;
  }, [current]);

  return (
    <>
      <header>
        <Brand />
        <nav aria-label="Views">
          {VIEWS.map(({ id, title, icon }) => (
            <a key={id} href={`#${id}`} aria-current={id === current.id ? "page" : undefined}>
              <Icon shape={icon} />
              {title}
            </a>
          ))}
        </nav>
      </header>
      <main>
        <h1 tabIndex={-1}>{current.title}</h1>
        {preferences.startedAt === null && (
          <p class="warning">
            Penchant has not started. <a href="welcome.html">See what it keeps, and start</a>
          </p>
        )}
        {settings.paused && <p class="warning">Penchant is paused, and learns nothing.</p>}
        {status.problem && <p class="warning">{describeProblem(status.problem.code)}</p>}
        <QuarantineCard />
        <current.View />
      </main>
    </>
  );
}

mount(<Dashboard />);
