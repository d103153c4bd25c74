// Prints a made-up order log as CSV. A real shop exports this from its database.
import products from "./products.json" with { type: "json" };

const CUSTOMER_COUNT = 800;
const DAY_MS = 86_400_000;
/** Each product is often bought with its companion. */
const COMPANIONS = { "S-22": "A-80", "S-20": "A-83", "J-10": "A-84", "B-31": "A-82", "S-21": "A-86" };

let state = 1;
function random() {
  state = (Math.imul(state, 1103515245) + 12345) >>> 0;
  return state / 2 ** 32;
}

/** Earlier entries are more likely. */
const pickFrom = (values) => values[Math.floor(random() ** 1.5 * values.length)];

console.log("user,time,id,action");
for (let customer = 0; customer < CUSTOMER_COUNT; customer++) {
  const brand = pickFrom(["Metro", "Summit", "Harbour"]);
  const brandProducts = products.filter(({ tags }) => tags.includes(brand));
  for (let order = 0; order < 3; order++) {
    const time = new Date(Date.now() - 90 * DAY_MS * random()).toISOString();
    const { id } = pickFrom(random() < 0.9 ? brandProducts : products);
    const lines = COMPANIONS[id] && random() < 0.7 ? [id, COMPANIONS[id]] : [id];
    for (const line of lines) console.log(`c${customer},${time},${line},purchase`);
  }
}
