import type { Commands } from "../background/commands.js";
import type { TabCalls } from "../content/index.js";
import { connectToBackground, connectToTab } from "../shared/messages.js";

/** The background, as the extension's own pages may call it. */
export const background = connectToBackground<Commands>();
export const tab = connectToTab<TabCalls>;
