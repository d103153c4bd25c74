import type { Forget } from "penchant/slim";
import { getSiteName } from "../shared/url.js";
import { useApp } from "./app.js";
import { background } from "./remote.js";
import { count } from "./words.js";

/** Returns a function that forgets a selection. It asks for confirmation, unless that is one entry or page with one event. */
export function useForget() {
  const { act, notify } = useApp();
  return (name: string, selection: Forget | Promise<Forget>) =>
    act(async () => {
      const what = await selection;
      const events = await background.countForget(what);
      if (events === 0) return notify({ text: "There is nothing to forget." });
      const isOneEntry = events === 1 && [what.event, what.url].some((value) => typeof value === "string");
      if (
        !isOneEntry &&
        !confirm(`Forget ${name}? That erases or cuts ${count(events, "event")}, and cannot be undone.`)
      )
        return;
      const { forgotten } = await background.forget(what);
      notify({ text: `Forgot ${count(forgotten, "event")}.` });
    });
}

export function useForgetSite() {
  const forget = useForget();
  return async (site: string) => {
    await forget(`everything from ${getSiteName(site)}`, { site });
    const event = await background.findSearchesWithoutSite(site);
    if (event.length > 0)
      await forget(`the searches whose site was not recorded, which may be ${getSiteName(site)}`, { event });
  };
}
