// Shows in place what a form with a file or pasted text would do. The file stays in its field, so
// the server need not keep it between the preview and the organiser's yes.

import { patch } from "./patch.js";
import { formatText, showNotice } from "./text.js";

const TYPING_MS = 400;

export function uploadPreview(form, { isFilled = () => false, onStartOver = () => {} } = {}) {
  const preview = document.getElementById("preview");
  const state = document.getElementById("preview-state");
  const { file, text } = form.elements;
  let request = null;
  let timer = null;

  function outdate() {
    clearTimeout(timer);
    request?.abort();
    preview.querySelector("[name=agree]")?.setAttribute("disabled", "");
  }

  function startOver() {
    outdate();
    onStartOver();
    preview.replaceChildren();
    showNotice(state, "");
  }

  // A field that has been touched no longer follows its attributes, so its state is set as well.
  function show(fresh) {
    patch(preview, fresh);
    for (const box of preview.querySelectorAll("[type=checkbox], [type=radio]")) box.checked = box.defaultChecked;
    for (const option of preview.querySelectorAll("option[selected]")) option.selected = true;
    for (const typed of preview.querySelectorAll("[data-name]")) {
      if (typed.value !== typed.defaultValue) typed.value = typed.defaultValue;
    }
  }

  // With `agree`, it stores. A yes that is refused then leaves the file and the answers in place.
  async function send(agree) {
    if (!file.files.length && !text.value.trim() && !isFilled()) return;
    // A number that is half typed would only swap the preview, and its answers, for an error.
    if (!form.checkValidity()) return document.activeElement.validity?.valid === false || form.reportValidity();
    const most = Number(form.dataset.mostBytes);
    if (file.files[0]?.size > most) {
      const sentence = gettext("The file is larger than %(size)s MB.");
      return showNotice(state, formatText(sentence, { size: most / 2 ** 20 }), "error");
    }
    outdate();
    const { signal } = (request = new AbortController());
    if (!preview.children.length) showNotice(state, gettext("Reading the list…"));
    const body = new FormData(form);
    if (agree) body.set("agree", agree);
    try {
      const reply = await fetch(form.action, { method: "POST", body, signal, redirect: "manual" });
      if (agree && reply.type === "opaqueredirect") return location.assign(form.dataset.done);
      const page = new DOMParser().parseFromString(await reply.text(), "text/html");
      show(page.getElementById("preview"));
      showNotice(state, "");
    } catch {
      if (signal.aborted) return;
      file.value = "";
      preview.replaceChildren();
      const advice = gettext("The list did not reach the server. Reload the page and try again.");
      showNotice(state, advice, "error");
    }
  }

  const now = () => send();

  function soon() {
    outdate();
    timer = setTimeout(now, TYPING_MS);
  }

  file.addEventListener("change", () => {
    text.value = "";
    startOver();
    now();
  });

  text.addEventListener("input", () => {
    file.value = "";
    startOver();
    soon();
  });

  return { preview, now, soon, startOver, agree: send };
}
