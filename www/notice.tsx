import { X } from "lucide";
import { useEffect, useState } from "preact/hooks";
import { IconButton } from "./icon.js";
import { describeError } from "./messages.js";

interface Message {
  text: string;
  undo?: () => Promise<unknown>;
}

const NOTICE_TIMEOUT_MS = 8000;
const messages = new EventTarget();

export function notify(text: string, undo?: Message["undo"]): void {
  messages.dispatchEvent(new CustomEvent("message", { detail: { text, undo } }));
}

/** Removes the notice and its undo button. */
export function clearNotice(): void {
  messages.dispatchEvent(new CustomEvent("message"));
}

/** Displays a notice if `action` rejects. `invalidInputMessage` is the text for an `invalid-option` error. */
export function reportFailure(action: Promise<unknown>, invalidInputMessage?: string): Promise<unknown> {
  return action.catch((error) => notify(describeError(error, invalidInputMessage)));
}

export function Notice() {
  const [message, setMessage] = useState<Message>();
  const dismiss = () => setMessage(undefined);

  useEffect(() => {
    const show = (event: Event) => setMessage((event as CustomEvent<Message | null>).detail ?? undefined);
    messages.addEventListener("message", show);
    return () => messages.removeEventListener("message", show);
  }, []);

  useEffect(() => {
    // A notice with an undo button has no timeout, because reaching it by keyboard takes time.
    if (!message || message.undo) return;
    const timer = setTimeout(() => setMessage(undefined), NOTICE_TIMEOUT_MS);
    return () => clearTimeout(timer);
  }, [message]);

  const undo = message?.undo;
  return (
    <div role="status">
      {message && (
        <p class="notice">
          {message.text}
          {undo && (
            <button type="button" onClick={() => reportFailure(undo().then(dismiss))}>
              Undo
            </button>
          )}
          <IconButton shape={X} label="Dismiss" onClick={dismiss} />
        </p>
      )}
    </div>
  );
}
