import { open } from "../../../dist/index.js";
import { getAccountHostKey, Policy } from "../../../extension/src/privacy/policy.ts";
import { defaultPreferences } from "../../../extension/src/shared/preferences.ts";

const { onSites } = await open({ storage: "memory" });

/** Creates the background's policy. `accountHosts` are URLs on hosts that have shown a private page. */
export function createPolicy({ excludedSites = [], accountHosts = [], ...preferences } = {}) {
  const profile = { settings: { excludedSites }, onSites };
  return new Policy({ ...defaultPreferences, ...preferences }, profile, new Set(accountHosts.map(getAccountHostKey)));
}
