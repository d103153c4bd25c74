import { loadMeaning, open } from "penchant/slim";
import { scenario } from "./scenario.js";

const wasm = new URL("penchant/core.wasm", import.meta.url);
const meaning = await loadMeaning(new URL("penchant/meaning/en.bin", import.meta.url), { wasm });
globalThis.result = await scenario(await open({ wasm, meaning }));
