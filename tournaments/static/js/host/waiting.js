// A page without a sheet goes on as soon as it has something else to show.

import { follow } from "../stream.js";
import { watchPlace } from "./own-place.js";

const { place, state, event, stream } = document.querySelector("[data-place]").dataset;

const ask = watchPlace(
  () => place,
  (now) => {
    if (now.state !== state || (event && now.event !== event)) location.replace(now.address);
  },
);
if (stream) follow(stream, () => {}, undefined, ask);
