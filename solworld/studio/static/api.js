// Questions to the server, which answers in lines of JSON.

import { state } from "./store.js";

/** Yields each answer. Aborting `signal` closes the request, which stops its search. */
export async function* answers(ask, details, signal) {
  const { version, weights, seconds, depth, table } = state;
  const response = await fetch("/ask", {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ ask, version, weights, seconds, depth, table, ...details }),
    signal,
  });
  if (!response.ok) {
    yield { problems: [{ severity: "error", message: await response.text() }] };
    return;
  }
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = (rest + part.value).split("\n");
    rest = lines.pop();
    for (const line of lines) {
      signal?.throwIfAborted();
      yield JSON.parse(line);
    }
  }
}

/** The last answer, or `{stale: true}` if the server gives none. */
export async function answer(ask, details, signal) {
  let last = { stale: true };
  try {
    for await (last of answers(ask, details, signal));
  } catch {
    return { stale: true };
  }
  return signal?.aborted ? { stale: true } : last;
}

/** Gives a function that returns a new signal, having aborted the one before. */
export function channel() {
  let controller;
  return () => {
    controller?.abort();
    controller = new AbortController();
    return controller.signal;
  };
}
