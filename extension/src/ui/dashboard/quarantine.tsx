// Pages that an earlier release stored and that the publication rule does not prove public.
import { Trash2 } from "lucide";
import { getSiteName } from "../../shared/url.js";
import { useApp, useLoaded } from "../app.js";
import { Button, Card } from "../parts.js";
import { titleOf } from "../recalled.js";
import { background } from "../remote.js";
import { count } from "../words.js";

const MAX_LISTED_PAGES = 200;

/** Renders nothing while the quarantine is empty. */
export function QuarantineCard() {
  const { act } = useApp();
  const { pageCount = 0, pages = [] } = useLoaded(() => background.getQuarantinedPages(MAX_LISTED_PAGES)) ?? {};
  if (pageCount === 0) return null;
  const countedPages = count(pageCount, "page");
  function release() {
    const question = `Use ${countedPages} again? Any private ones will affect ranking and be included in exports.`;
    if (confirm(question)) act(background.releaseQuarantine(), `Using ${countedPages} again.`);
  }
  return (
    <Card
      title={`${countedPages} may be private`}
      hint="An earlier version stored these, and their addresses and titles do not show that they are public. They are left out of ranking, search and exports."
    >
      <details>
        <summary>{pageCount > pages.length ? `Show the latest ${pages.length}` : "Show them"}</summary>
        <ul class="rows remembered">
          {pages.map((page) => (
            <li key={page.url}>
              <div class="label">
                <span class="title">{titleOf(page)}</span>
                <small>{getSiteName(page.url)}</small>
              </div>
            </li>
          ))}
        </ul>
      </details>
      <div class="line">
        <Button
          kind="danger"
          icon={Trash2}
          onClick={() => act(background.forget({ quarantined: true }), `Erased ${countedPages}.`)}
        >
          Erase them
        </Button>
        <Button onClick={release}>Use them again</Button>
      </div>
    </Card>
  );
}
