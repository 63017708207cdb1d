// Runs a playtest of the world as it is saved, and shows its verdict.

import { answers, channel } from "./api.js";
import { $, fill, h } from "./drawing/dom.js";
import { state, update, watch } from "./store.js";

const nextRun = channel();
const LENGTHS = [
  [0.25, "15 seconds"],
  [1, "1 minute"],
  [5, "5 minutes"],
];

let found = null; // the last playtest, with the version of the world that it is of

const length = h(
  "select",
  { "aria-label": "How long to playtest" },
  LENGTHS.map(([minutes, words]) => h("option", { value: minutes, selected: minutes === 1 }, words)),
);
const start = h("button.primary", { onclick: run }, "Playtest");
const stop = h("button", { onclick: () => (nextRun(), show(false)) }, "Stop");
const save = h("button.quiet", { onclick: download }, "Download the report");
const bar = h("progress", { "aria-label": "Games played" });
const note = h("p.note");
const claims = h("dl");
fill($("#playtest"), h("p.buttons", {}, length, start, stop, bar, save), note, claims);

function show(isRunning) {
  start.hidden = length.hidden = isRunning;
  stop.hidden = bar.hidden = !isRunning;
  save.hidden = isRunning || !found;
  const age = found?.version === state.version ? "" : "Of the world before its last change. ";
  note.textContent = found
    ? `${age}${found.conditions}. Brackets hold 95% intervals.`
    : "Has the computer play itself on every core, to find what is unfair and what never matters.";
  const row = ({ topic, text }) => [h("dt", {}, topic), h("dd", {}, text)];
  fill(claims, found?.verdict.map(row));
}

async function run() {
  const [signal, { version }] = [nextRun(), state];
  bar.removeAttribute("value");
  show(true);
  try {
    for await (const told of answers("playtest", { minutes: Number(length.value) }, signal)) {
      if (told.problems) update({ problems: told.problems });
      if (told.done) bar.value = told.done;
      if (told.playtest) found = { ...told.playtest, version };
    }
  } catch (error) {
    if (!signal.aborted && !(error instanceof TypeError)) throw error; // else the server has gone
  }
  if (!signal.aborted) show(false);
}

function download() {
  const href = URL.createObjectURL(new Blob([found.page], { type: "text/html" }));
  h("a", { href, download: `${state.world.name}-playtest.html` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

watch("version", () => {
  nextRun();
  show(false);
});
show(false);
