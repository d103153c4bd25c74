import type { PageCalls } from "../background/page-calls.js";
import { connectToBackground } from "../shared/messages.js";

/** The background's calls that are open to a content script. */
export const background = connectToBackground<PageCalls>();
