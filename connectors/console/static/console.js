// Every page works without this file. It adds keys, guards what was typed, and keeps a form from being sent twice.
"use strict";

const KEYS_OFF = "proviso-keys-off";
const keySwitch = document.querySelector("[data-key-switch]");

// Single keys can get in the way of speech input, so they can be turned off.
if (keySwitch) {
  keySwitch.checked = !localStorage.getItem(KEYS_OFF);
  keySwitch.addEventListener("change", () => localStorage.setItem(KEYS_OFF, keySwitch.checked ? "" : "yes"));
}

// A form with data-draft holds the reviewer's work once it is changed, or if it came back refused.
let sent = null;
const drafts = () => [...document.querySelectorAll("form[data-draft]")].filter((form) => form.dataset.draft && form !== sent);
document.addEventListener("input", ({ target }) => {
  const form = target.closest("form[data-draft]");
  if (form && !target.matches("select")) form.dataset.draft = form.querySelector("textarea") || target.value ? "typed" : "";
});
window.addEventListener("beforeunload", (event) => {
  if (!drafts().length) return;
  event.preventDefault();
  // If the page stays, its forms can be sent again.
  setTimeout(release);
});

for (const all of document.querySelectorAll("[data-tick-all]")) {
  all.parentElement.hidden = false;
  all.addEventListener("change", () => {
    for (const box of all.form.querySelectorAll("[name=ids]:enabled")) box.checked = all.checked;
  });
}

document.addEventListener("keydown", (event) => {
  const field = event.target.closest("input:not([type=checkbox]), textarea, select");
  if (field) {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) field.form.requestSubmit();
    if (event.key === "Escape") field.closest("details")?.querySelector("summary").focus();
    return;
  }
  if (!keySwitch?.checked || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const control = document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key)}"]`);
  if (!control) return;
  event.preventDefault();
  if (control.matches("summary")) {
    control.parentElement.open = true;
    control.parentElement.querySelector("input:not([type=hidden]), textarea, select").focus();
  } else if (drafts().length) {
    // Back to what was typed, which the key would discard.
    drafts()[0].closest("details")?.setAttribute("open", "");
    drafts()[0].querySelector("input:not([type=hidden]), textarea").focus();
  } else {
    control.click();
  }
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.method !== "post" || "download" in form.dataset) return;
  if (form.ariaBusy === "true") event.preventDefault();
  form.ariaBusy = "true";
  sent = form;
});

// A link to a page that takes a while shows that it was followed.
document.addEventListener("click", (event) => event.target.closest("[data-slow]")?.setAttribute("aria-busy", "true"));

// Going back can restore a page as it was left.
window.addEventListener("pageshow", release);

function release() {
  sent = null;
  for (const busy of document.querySelectorAll("[aria-busy]")) busy.ariaBusy = null;
}
