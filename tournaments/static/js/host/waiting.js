// A page without a sheet goes on as soon as it has something else to show.

import { followHome } from "../new-home.js";
import { follow } from "../stream.js";
import { watchPlace, wayBack } from "./own-place.js";

const TURN_MS = 10000;

const { place, state, event, stream } = document.querySelector("[data-place]").dataset;

const ask = watchPlace(
  () => place,
  (now) => {
    if (now.state !== state || (event && now.event !== event)) location.replace(now.address);
  },
);
if (stream) follow(stream, () => {}, undefined, ask);
followHome(({ site }) => location.replace(site + (wayBack() ?? location.pathname)), {
  turnMs: TURN_MS,
});
