export const visits = [
  { url: "https://sky.example/collimation", title: "Collimating a reflector telescope" },
  { url: "https://stars.example/eyepieces", title: "Choosing eyepieces for your telescope" },
  { url: "https://night.example/saturn", title: "Seeing the rings of Saturn through a small telescope" },
  { url: "https://optics.example/mounts", title: "Telescope mounts for watching the planets" },
].map((item) => ({ type: "visit", item, dwellMs: 60_000 }));

/** Pages and sites that `visits` does not hold. The last is on its subject. */
export const unseen = [
  { url: "https://money.example/tax", title: "Filing your tax return early" },
  { url: "https://food.example/bread", title: "Baking sourdough bread at home" },
  { url: "https://sport.example/final", title: "Late goal settles the cup final" },
  { url: "https://space.example/jupiter", title: "The best telescope for Jupiter and other planets" },
];

/** Learns the visits and ranks the unseen pages. */
export async function scenario(profile) {
  const { stored } = await profile.learn(visits);
  const order = profile.rank(unseen, { ordered: false }).map((row) => row.from);
  return { stored, order, problem: profile.status.problem };
}
