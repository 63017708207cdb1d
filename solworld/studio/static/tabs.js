// Chooses which of the lower panels shows.

import { $, fill, h } from "./drawing/dom.js";
import { isPuzzle, state, update, watchPlay } from "./store.js";

const TITLES = {
  plan: "Plan",
  rounds: "Rounds",
  moves: "Moves",
  tree: "Tree",
  playtest: "Playtest",
  source: "Source",
};

watchPlay("tab", () => {
  const names = Object.keys(TITLES).slice(isPuzzle() ? 0 : 2);
  fill(
    $("#tabs"),
    names.map((tab) =>
      h(
        "button",
        {
          role: "tab",
          "data-key": tab,
          "aria-selected": String(tab === state.tab),
          onclick: () => update({ tab }),
        },
        TITLES[tab],
      ),
    ),
  );
  for (const tab of Object.keys(TITLES)) $(`#${tab}`).hidden = tab !== state.tab;
});
