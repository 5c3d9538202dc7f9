// Shows what the rules on a form would give. The server works it out, so no rule is written twice.

import { wasEdited } from "../form-edited.js";
import { patch } from "../patch.js";

let latest;

async function preview(form) {
  const query = new URLSearchParams(new FormData(form));
  query.delete("csrfmiddlewaretoken");
  query.set("preview", "");
  const asked = (latest = fetch(`?${query}`).then((reply) => reply.text()));
  // Without contact the old preview stays, and the form works all the same.
  const html = await asked.catch(() => "");
  if (asked !== latest) return;
  const page = new DOMParser().parseFromString(html, "text/html");
  for (const old of form.querySelectorAll("[data-previewed]")) {
    const fresh = page.getElementById(old.id);
    if (fresh) patch(old, fresh);
  }
}

for (const form of document.querySelectorAll("form[data-preview]")) {
  form.addEventListener("change", () => preview(form));
  if (wasEdited(form)) preview(form);
}
