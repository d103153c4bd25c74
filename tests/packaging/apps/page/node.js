import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { loadMeaning, open } from "penchant";
import { scenario } from "./scenario.js";

const meaning = await loadMeaning(readFileSync(createRequire(import.meta.url).resolve("penchant/meaning/en.bin")));
console.log(JSON.stringify(await scenario(await open({ storage: "memory", meaning }))));
