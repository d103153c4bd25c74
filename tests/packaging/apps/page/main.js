import { open } from "penchant";
import { watchList } from "penchant/dom";
import { scenario } from "./scenario.js";

open().then(async (profile) => {
  watchList(profile, document.body).stop();
  globalThis.result = await scenario(profile);
});
