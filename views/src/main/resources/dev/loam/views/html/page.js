"use strict";
const search = document.getElementById("search");
const buttons = [...document.querySelectorAll("#tools button")];
const modules = [...document.querySelectorAll(".module")].map((element) => ({
  element,
  rows: [...element.querySelectorAll(".change")].map((row) => ({ row, text: null })),
}));

function filter() {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  const actions = buttons.filter((button) => button.ariaPressed === "true").map((button) => button.dataset.action);
  let found = 0;
  let all = 0;
  for (const { element, rows } of modules) {
    const before = found;
    for (const entry of rows) {
      entry.text ??= entry.row.textContent.toLowerCase();
      const shown = (actions.length === 0 || actions.includes(entry.row.dataset.action))
        && words.every((word) => entry.text.includes(word));
      if (entry.row.hidden === shown) entry.row.hidden = !shown;
      if (shown) found++;
    }
    element.hidden = found === before;
    all += rows.length;
  }
  document.getElementById("found").textContent = `${found} of ${all}`;
}

// A link leads to its change even when a search has hidden it.
function reveal(hash) {
  const row = document.getElementById(hash.slice(1));
  if (!row?.matches(".change")) return;
  if (row.hidden) {
    search.value = "";
    for (const button of buttons) button.ariaPressed = "false";
    filter();
  }
  row.open = row.parentElement.open = true;
  row.scrollIntoView();
  // After the browser has followed the link, which takes the focus away.
  setTimeout(() => row.firstElementChild.focus({ preventScroll: true }));
}

if (search) {
  document.getElementById("tools").hidden = false;
  search.addEventListener("input", filter);
  for (const button of buttons) {
    button.addEventListener("click", () => {
      button.ariaPressed = String(button.ariaPressed !== "true");
      filter();
    });
  }
  document.addEventListener("click", (event) => reveal(event.target.closest("a")?.getAttribute("href") ?? ""));
  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && event.target !== search && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      search.focus();
    }
  });
  filter();
  reveal(location.hash);
}
