// How much groups built from half of a task's people help the other half. Needs ../shared/replay and a build.
import { measureGroupsGain } from "../tests/support/groups.js";

const table = {};
for (const name of ["films", "articles"]) {
  for (const half of [0, 1])
    table[`${name}, built from ${half ? "odd" : "even"} people`] = await measureGroupsGain(name, half);
}
console.table(table);
