// Every public page starts here.

import "./closing.js";
import { followEvent } from "./live.js";
import { showMe } from "./me.js";
import "./search.js";
import { showStandings } from "./table.js";

followEvent((board, changed) => {
  if (changed.size) showStandings(board, changed);
  showMe(board);
  document.dispatchEvent(new Event("shown"));
});
