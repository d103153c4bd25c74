// The classic script dist/penchant.js, which defines <penchant-next>.
import { NextElement } from "./next/element.js";

if (!customElements.get("penchant-next")) customElements.define("penchant-next", NextElement);
