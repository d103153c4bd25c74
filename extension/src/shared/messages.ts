// Remote calls between the extension's contexts. Each caller supplies the type of the calls.
import { describeError } from "./problems.js";

/** Characters in one message: well under Chrome's 64 MiB, however they are encoded. */
export const PART_LENGTH = 4_000_000;

export type Sender = chrome.runtime.MessageSender;
type Calls = Record<string, (...args: never[]) => unknown>;
type Reply = { value: unknown } | { error: string };
type Remote<T> = {
  [Name in keyof T]: T[Name] extends (...args: infer A) => infer R ? (...args: A) => Promise<Awaited<R>> : never;
};

function createProxy<T>(send: (message: unknown) => Promise<Reply>): Remote<T> {
  const call =
    (name: string | symbol) =>
    async (...args: unknown[]) => {
      const reply = await send({ name, args }).catch(() => undefined);
      if (!reply) throw new Error("Penchant got no answer. Reload the page, and try again.");
      if ("error" in reply) throw new Error(reply.error);
      return reply.value;
    };
  return new Proxy({} as Remote<T>, { get: (_, name) => call(name) });
}

export const connectToBackground = <T>() => createProxy<T>((message) => chrome.runtime.sendMessage(message));

/** The content script of one tab. Calls reject where there is none, as on the browser's own pages. */
export const connectToTab = <T>(id: number) => createProxy<T>((message) => chrome.tabs.sendMessage(id, message));

/** Handles incoming calls. `getCalls` returns the functions that a sender may call. */
export function serve(getCalls: (sender: Sender) => Calls): void {
  chrome.runtime.onMessage.addListener(({ name, args }: { name: string; args: never[] }, sender, reply) => {
    const run = async () => {
      const call = getCalls(sender)[name];
      if (!call) throw new Error(`"${name}" cannot be called from here.`);
      return call(...args);
    };
    run().then(
      (value) => reply({ value }),
      (error) => reply({ error: describeError(error) }),
    );
    return true;
  });
}
