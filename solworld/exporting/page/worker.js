// Runs a search away from the page, which stays quick to the touch.

import { search } from "./search.js";

onmessage = ({ data }) =>
  search(data).then(postMessage, (error) => postMessage({ error: String(error) }));
