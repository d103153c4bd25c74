import { LayoutDashboard, Pause, Play } from "lucide";
import { describeProblem } from "../../shared/problems.js";
import { mount, useApp, useLoaded } from "../app.js";
import { Brand, Button, Empty } from "../parts.js";
import { background, tab } from "../remote.js";
import { Finder } from "./finder.js";
import { Footer } from "./footer.js";
import { ForYou, PickListButton } from "./for-you.js";
import { Links } from "./links.js";
import { Results } from "./results.js";

async function describeActiveTab() {
  const [{ id = chrome.tabs.TAB_ID_NONE } = {}] = await chrome.tabs.query({ active: true, currentWindow: true });
  const description = await tab(id)
    .describe()
    .catch(() => undefined);
  return { id, description };
}

function ActiveTab() {
  const current = useLoaded(describeActiveTab);
  if (!current) return null;
  const { id, description } = current;
  if (!description) return <Empty>Penchant does not run on this page. If it is a web page, reload it.</Empty>;
  const { url, list, report, refusal } = description;
  return (
    <>
      <main>
        {list?.forYou ? (
          <ForYou list={list} url={url} tabId={id} />
        ) : list?.rows.length ? (
          <Results list={list} tabId={id} />
        ) : (
          <>
            {list && (
              <p class="warning">
                Penchant found no results that it knows on this {list.site} page. The layout is unknown, so it is left
                alone.
              </p>
            )}
            <Links tabId={id} />
            <div class="offer">
              <PickListButton tabId={id}>Teach Penchant a list on this page</PickListButton>
            </div>
          </>
        )}
      </main>
      <Footer report={report} refusal={refusal} />
    </>
  );
}

function Popup() {
  const { preferences, settings, status, act } = useApp();
  const { paused } = settings;
  const isStarted = preferences.startedAt !== null;
  return (
    <>
      <header>
        <Brand />
        {isStarted && (
          <Button
            icon={paused ? Play : Pause}
            kind={paused ? "primary" : undefined}
            onClick={() => act(background.configure({ paused: !paused }))}
          >
            {paused ? "Resume" : "Pause"}
          </Button>
        )}
        <Button icon={LayoutDashboard} label="Open the dashboard" onClick={() => chrome.runtime.openOptionsPage()} />
      </header>
      {status.problem && <p class="warning">{describeProblem(status.problem.code)}</p>}
      {isStarted ? (
        <Finder>
          <ActiveTab />
        </Finder>
      ) : (
        <Empty>
          Penchant has not started, and has learned nothing.{" "}
          <a href="welcome.html" target="_blank" rel="noopener">
            See what it keeps, and start
          </a>
        </Empty>
      )}
    </>
  );
}

// A browser gives a popup at most 600 pixels, and less on a short screen. Its footer must stay visible.
const TOOLBAR_HEIGHT = 130;
document.body.style.maxHeight = `${Math.min(590, screen.availHeight - TOOLBAR_HEIGHT)}px`;
mount(<Popup />);
