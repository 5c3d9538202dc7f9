// Keeps the projector from going dark, also where the server cannot: on Linux, or with phones shut out.

import { keepAwake } from "../wake-lock.js";

document.addEventListener("visibilitychange", () => keepAwake(true));
keepAwake(true);
