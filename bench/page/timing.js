export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export async function measureMs(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/**
 * The median milliseconds of each contender on a fresh input from `createInput`. They alternate, so that load
 * affects all equally, and the first third of the rounds only warms them up.
 */
export async function compareTimes(contenders, createInput, rounds) {
  const times = Object.fromEntries(Object.keys(contenders).map((name) => [name, []]));
  for (let round = 0; round < 1.5 * rounds; round++) {
    for (const [name, work] of Object.entries(contenders)) {
      const input = createInput(name);
      const start = performance.now();
      const result = work(input);
      if (result instanceof Promise) await result;
      if (round >= rounds / 2) times[name].push(performance.now() - start);
    }
    // Lets the engine install its optimised code.
    if (round % 16 === 0) await new Promise((resolve) => setTimeout(resolve));
  }
  return Object.fromEntries(Object.entries(times).map(([name, all]) => [name, median(all)]));
}
