"use client";

import { open } from "penchant";
import { useProfile, useRanked } from "penchant/react";
import { unseen, visits } from "../scenario.js";

export default function Page() {
  const profile = useProfile(open);
  const { rows, ref } = useRanked(profile, unseen, { ordered: false });
  return (
    <>
      <button type="button" disabled={!profile} onClick={() => profile.learn(visits)}>
        Learn
      </button>
      <ol ref={ref}>
        {rows.map(({ item }) => (
          <li key={item.url}>{item.title}</li>
        ))}
      </ol>
    </>
  );
}
