/**
 * Separates the option `key`, which the core receives as its own argument, from the others. A value that lacks the
 * option is passed on unchanged, so that the core validates it.
 */
export function splitOption<O extends object, K extends keyof O>(options: O, key: K): [O[K] | undefined, Omit<O, K>] {
  if (options?.[key] === undefined) return [undefined, options];
  const { [key]: value, ...others } = options;
  return [value, others];
}
