// Starts the page.

import { unpack } from "./cargo.js";
import { Workers } from "./computer.js";
import { $ } from "./drawing/dom.js";
import { startGame } from "./game.js";
import { Screen } from "./screen.js";
import { Sitting } from "./sitting.js";

const MOST = { seed: 2 ** 48, depth: 240, pause: 60_000 };

/** From an address that ends as in `#seed=7&depth=6`. */
function options() {
  const given = [...new URLSearchParams(location.hash.slice(1))];
  const usable = given.filter(([name, text]) => /^\d+$/.test(text) && Number(text) <= MOST[name]);
  return Object.fromEntries(usable.map(([name, text]) => [name, Number(text)]));
}

async function start() {
  if (!Map.groupBy) throw new Error("this browser is from before 2024");
  const cargo = await unpack($("#cargo").textContent);
  const workers = new Workers($("#worker").textContent);
  const sitting = new Sitting(cargo, await startGame(cargo), workers, options(), () =>
    screen.draw(),
  );
  const screen = new Screen(sitting);
  sitting.restart();
}

start().catch((error) => {
  $("#error").textContent = `The page could not start: ${error.message}`;
});
