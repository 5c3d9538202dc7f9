// The Sign up button goes at closing time, which no change to the event announces.

import { refresh } from "../patch.js";

const LOOK_MS = 15000;

// The server decides, since this device's clock may be wrong.
setInterval(() => {
  const closes = Number(document.getElementById("sign-up")?.dataset.closes);
  if (closes && closes <= Date.now()) refresh().catch(() => {});
}, LOOK_MS);
