// Each module draws its own part of the page from the store.

import "./stage.js";
import "./prompt.js";
import "./controls.js";
import "./history.js";
import "./thinking.js";
import "./weights.js";
import "./learn.js";
import "./tabs.js";
import "./moves.js";
import "./plan.js";
import "./tree.js";
import "./playtest.js";
import "./problems.js";
import "./keys.js";
import "./searching.js";
import { $ } from "./drawing/dom.js";
import { keepLoading } from "./loading.js";
import { holdViews, releaseViews, state, watchPlay } from "./store.js";

watchPlay("world", () => {
  $("main").hidden = false;
  $("#name").textContent = state.world.name;
  document.title = `${state.world.name} · solworld studio`;
});

// A button that is drawn again between the press and the release never gets its click.
addEventListener("pointerdown", ({ target, button }) => {
  if (button === 0 && target.closest("button, [role=button], .place")) holdViews();
});
for (const name of ["pointerup", "pointercancel", "blur"]) {
  addEventListener(name, () => setTimeout(releaseViews));
}

keepLoading();
