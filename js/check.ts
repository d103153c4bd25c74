// Checks the types of what callers pass. Messages name the field, never its value.
import { type ErrorCode, PenchantError } from "./error.js";

export type Fields = Record<string, unknown>;

/** The range of a `Date`. */
export const MAX_TIME = 8.64e15;

/** Validators that throw errors with one `code`. `null` is treated as `undefined`. */
export class Check {
  readonly #code: ErrorCode;

  constructor(code: ErrorCode) {
    this.#code = code;
  }

  fail(field: string, expected: string): never {
    throw new PenchantError(this.#code, `${field} must be ${expected}`);
  }

  /** An object with no other fields than `knownKeys`, so that a misspelt option does not pass unnoticed. */
  checkFields(value: unknown, label: string, knownKeys: readonly string[]): Fields {
    if (typeof value !== "object" || value === null || Array.isArray(value)) this.fail(label, "an object");
    for (const key in value) {
      if (knownKeys.includes(key) || (value as Fields)[key] === undefined) continue;
      const name = /^\w{1,40}$/.test(key) ? key : "one field";
      throw new PenchantError(this.#code, `${name} is unknown in ${label}, which may have: ${knownKeys.join(", ")}`);
    }
    return value as Fields;
  }

  checkString(value: unknown, field: string): string | undefined {
    return value == null ? undefined : typeof value === "string" ? value : this.fail(field, "a string");
  }

  checkBoolean(value: unknown, field: string): boolean | undefined {
    return value == null ? undefined : typeof value === "boolean" ? value : this.fail(field, "true or false");
  }

  checkNumber(value: unknown, field: string, min = 0, max = Number.POSITIVE_INFINITY): number | undefined {
    if (value == null) return;
    if (typeof value === "number" && value >= min && value <= max) return value;
    return this.fail(field, `a number from ${min} ${Number.isFinite(max) ? `to ${max}` : "up"}`);
  }

  checkTime(value: unknown, field: string): number | undefined {
    if (value == null) return;
    return typeof value === "number" && Math.abs(value) <= MAX_TIME ? value : this.fail(field, "Unix milliseconds");
  }

  checkPosition(value: unknown, field: string): number {
    return Number.isInteger(value) && (value as number) >= 0
      ? (value as number)
      : this.fail(field, "a whole number from 0 up");
  }

  checkChoice<C extends string>(value: unknown, field: string, choices: readonly C[]): C {
    return choices.includes(value as C) ? (value as C) : this.fail(field, `one of: ${choices.join(", ")}`);
  }

  checkArray(value: unknown, field: string, max: number): readonly unknown[] {
    if (!Array.isArray(value)) this.fail(field, "an array");
    if (value.length > max) throw new PenchantError("too-large", `${field} must hold at most ${max} entries`);
    return value;
  }
}

export const inOption = /* @__PURE__ */ new Check("invalid-option");
export const inEvent = /* @__PURE__ */ new Check("invalid-event");
export const inItem = /* @__PURE__ */ new Check("invalid-item");
