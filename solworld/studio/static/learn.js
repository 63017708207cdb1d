// The button that has the computer write heuristics. The page loads them as it does a saved file.

import { answers, channel } from "./api.js";
import { $ } from "./drawing/dom.js";
import { update } from "./store.js";

const nextSignal = channel();
const [button, status] = [$("#learn"), $("#learning")];
let isRunning = false;

function show(running, text) {
  isRunning = running;
  button.textContent = running ? "Stop learning" : "Learn";
  status.textContent = text;
  status.hidden = !text;
}

button.addEventListener("click", async () => {
  const signal = nextSignal();
  if (isRunning) return show(false, "");
  let last = "";
  show(true, "Starting…");
  try {
    for await (const told of answers("learn", {}, signal)) {
      if (told.problems) update({ problems: told.problems });
      last = told.status ?? "";
      show(true, last);
    }
  } catch {
    last = "";
  }
  if (!signal.aborted) show(false, last);
});
