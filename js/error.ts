import type { ErrorCode as CoreCode } from "./generated/core.js";

/** Every `code` that a `PenchantError` can have. */
export type ErrorCode = CoreCode | "invalid-groups" | "closed" | "no-wasm" | "crashed";

/** A caller's mistake, or a request that storage could not carry out. `code` is stable; `message` is for people. */
export class PenchantError extends Error {
  override readonly name = "PenchantError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: { cause: unknown }) {
    super(message, options);
    this.code = code;
  }
}

/** The core throws plain `{ code, message }` objects. */
export function toPenchantError(thrown: unknown): unknown {
  const { code, message } = Object(thrown);
  return thrown instanceof Error || !code ? thrown : new PenchantError(code, message);
}
