import type { Refusal } from "../../shared/refusal.js";
import type { Report } from "../../shared/report.js";
import { getHost, getSiteName } from "../../shared/url.js";
import { useApp, useLoaded } from "../app.js";
import { useForgetSite } from "../forget.js";
import { Button } from "../parts.js";
import { background } from "../remote.js";
import { REFUSALS } from "../words.js";

/** Shows whether this page is learned, and offers to deny its site, and then to erase the site's past. */
export function Footer(props: { report: Report; refusal: Refusal | undefined }) {
  const { settings, act } = useApp();
  const forget = useForgetSite();
  const refusal = useLoaded(
    async () => (await background.refusal(props.report, props.refusal)) ?? null,
    [props.report],
  );
  if (refusal === undefined) return null;

  // With its "www.", so that denying www.gov.uk leaves tfl.gov.uk alone.
  const host = getHost(props.report.url) ?? "";
  const others = settings.excludedSites.filter((site) => site !== host);
  const deny = (excludedSites: string[]) => act(background.configure({ excludedSites }));
  return (
    <footer>
      <span class={refusal ? "dot" : "dot on"} />
      <span class="label">{refusal ? `Not learning: ${REFUSALS[refusal]}` : `Learning from ${getSiteName(host)}`}</span>
      {refusal === "denied" && others.length < settings.excludedSites.length && (
        <Button kind="quiet" label={`Learn from ${getSiteName(host)} again`} onClick={() => deny(others)}>
          Undo
        </Button>
      )}
      {refusal === "denied" ? (
        <Button kind="quiet" onClick={() => forget(host)}>
          Erase its past
        </Button>
      ) : (
        !refusal && (
          <Button kind="quiet" onClick={() => deny([...others, host])}>
            Never here
          </Button>
        )
      )}
    </footer>
  );
}
