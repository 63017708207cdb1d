// Each module draws its own part of the page from the store.

import "./board.js";
import "./overview.js";
import "./figures.js";
import "./prompt.js";
import "./controls.js";
import "./thinking.js";
import "./weights.js";
import "./tabs.js";
import "./moves.js";
import "./plan.js";
import "./tree.js";
import "./problems.js";
import "./keys.js";
import "./searching.js";
import { $ } from "./dom.js";
import { keepLoading } from "./loading.js";
import { state, watchPlay } from "./store.js";

watchPlay("world", () => {
  $("main").hidden = false;
  $("#name").textContent = state.world.name;
  document.title = `${state.world.name} · solworld studio`;
});

keepLoading();
