import { expect, test } from "vitest";
import { reasonInWords } from "../../dist/reasons.js";

test.each([
  [{ kind: "disliked" }, "You disliked this"],
  [{ kind: "disliked", title: "Cheap $& flights" }, "Like “Cheap $& flights”, which you disliked"],
  [{ kind: "disliked", title: "" }, "Like something that you disliked"],
  [{ kind: "disliked", site: "fly.example" }, "You disliked other pages from fly.example"],
  [{ kind: "similar", title: "Rye", time: 0, liked: true }, "Like “Rye”, which you liked"],
  [{ kind: "group", effect: -1 }, "People with your tastes pass this by"],
  [
    { kind: "rule", rule: { kind: "topic", value: "technology/web-development", action: "lower" } },
    "You asked for less of web development",
  ],
])("%o reads: %s", (reason, words) => {
  expect(reasonInWords({ effect: 1, ...reason })).toBe(words);
});

test("a site can translate some sentences and keep the rest", () => {
  const german = { interest: "Passt zu deinem Interesse an {}" };
  const reasons = [{ kind: "interest", label: "Segeln" }, { kind: "liked" }];
  expect(reasons.map((reason) => reasonInWords(reason, german))).toEqual([
    "Passt zu deinem Interesse an Segeln",
    "You liked this",
  ]);
});
