// The form works without this file. It reads the rule back as one types, and adds rows without a reload.
"use strict";

(() => {
  const PAUSE_MS = 350;
  const form = document.querySelector("[data-reading]");
  const outdated = form.querySelector("[data-outdated]");
  let timer;
  let asking;

  async function readBack() {
    asking?.abort();
    const { signal } = (asking = new AbortController());
    try {
      const body = new URLSearchParams(new FormData(form));
      const reply = await fetch(form.dataset.reading, { method: "POST", body, signal });
      if (!reply.ok) throw new Error(reply.statusText);
      const page = new DOMParser().parseFromString(await reply.text(), "text/html");
      for (const part of page.querySelectorAll("[data-live]")) {
        const shown = document.getElementById(part.id);
        // A screen reader would say an unchanged sentence again.
        if (shown && shown.innerHTML !== part.innerHTML) shown.replaceChildren(...part.childNodes);
      }
      outdated.hidden = true;
    } catch {
      if (!signal.aborted) outdated.hidden = false;
    }
  }

  form.addEventListener("input", (event) => {
    if (!event.target.name) return;
    clearTimeout(timer);
    timer = setTimeout(readBack, PAUSE_MS);
  });

  for (const button of form.querySelectorAll("[data-another]")) {
    const empty = button.previousElementSibling.cloneNode(true);
    if (empty.matches(".spare")) button.previousElementSibling.remove();
    button.addEventListener("click", (event) => {
      event.preventDefault();
      button.before(empty.cloneNode(true));
      button.previousElementSibling.querySelector("input").focus();
    });
  }

  const filter = form.querySelector("[data-filter]");
  if (filter) {
    filter.hidden = false;
    filter.addEventListener("input", (event) => {
      const words = event.target.value.toLowerCase().split(/\s+/);
      for (const rule of form.querySelectorAll(".further label")) {
        const text = rule.textContent.toLowerCase();
        rule.hidden = !rule.control.checked && !words.every((word) => text.includes(word));
      }
    });
  }
})();
