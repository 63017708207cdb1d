// Play outlives a reloading of the tab, where the browser allows storage.

import { state, watchPlay } from "./store.js";

const PLAY = ["line", "cursor", "heldCursor", "deal", "earlier", "opening", "isReviewing"];
const SETTINGS = ["seats", "lentSeat", "isPaused", "table", "viewer", "analyst", "isAnalystChosen"];
const LOOKS = ["seconds", "depth", "treeDepth", "hints", "heat", "isFlipped", "tab"];

const picked = (keys, from) => Object.fromEntries(keys.map((key) => [key, from[key]]));
export const playKey = ({ name, players, level }) => JSON.stringify([name, players, level]);

function read() {
  try {
    return JSON.parse(sessionStorage.getItem("studio")) ?? {};
  } catch {
    return {};
  }
}

/** The page's settings, and by `playKey` a play for each level that has been open. */
export const kept = { plays: {}, ...read() };

watchPlay([...PLAY, ...SETTINGS, ...LOOKS, "weights"].join(" "), () => {
  const { world, version, weights } = state;
  Object.assign(kept, { run: world.run, key: playKey(world), version, weights });
  kept.settings = picked([...SETTINGS, ...LOOKS], state);
  kept.plays[kept.key] = { ...picked(PLAY, state), run: world.run };
  try {
    sessionStorage.setItem("studio", JSON.stringify(kept));
  } catch {
    // then it is only lost with the tab
  }
});
