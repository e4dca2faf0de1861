// Shows one section at a time, switches the theme, and searches long lists. It only hides and shows what is there.
"use strict";
const root = document.documentElement;
root.classList.add("js");

function showSection(event) {
  const target = document.getElementById(location.hash.slice(1));
  const section = target?.closest(".view");
  if (event && target && !section) return; // the skip link
  const shown = section ?? document.querySelector(".view");
  for (const view of document.querySelectorAll(".view")) view.classList.toggle("shown", view === shown);
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.hash === `#${shown.id}` ? "page" : null;
  if (section && target !== section) target.scrollIntoView();
  else scrollTo(0, 0);
}

function switchTheme() {
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = dark ? "light" : "dark";
}

function makeSearchable(list) {
  const items = [...list.querySelectorAll("[data-item]")];
  const search = list.querySelector("input");
  const filters = [...list.querySelectorAll("select")];
  const [count, more] = list.querySelector(".pager").children;
  const page = Number(list.dataset.page);
  const folded = (text) => text.normalize("NFKC").toLowerCase();
  let texts;
  let limit = page;
  let shown = [];

  function update() {
    const words = folded(search?.value ?? "").split(/\s+/).filter(Boolean);
    if (words.length) texts ??= items.map((item) => folded(item.textContent));
    const chosen = filters.filter((filter) => filter.value);
    const found = items.filter(
      (item, n) =>
        chosen.every((filter) => item.dataset[filter.name] === filter.value) &&
        words.every((word) => texts[n].includes(word)),
    );
    for (const item of shown) item.classList.remove("shown");
    shown = found.slice(0, limit);
    for (const item of shown) item.classList.add("shown");
    const [some, matching, all] = [shown, found, items].map(({ length }) => length.toLocaleString("en"));
    const among = found.length < items.length ? ` that match, among ${all}` : "";
    count.textContent = found.length ? `Showing ${some} of ${matching}${among}` : `None of the ${all} matches`;
    more.hidden = shown.length === found.length;
  }

  list.addEventListener("input", () => {
    limit = page;
    update();
  });
  more.addEventListener("click", () => {
    const next = shown.length;
    limit += Math.max(50, next);
    update();
    shown[next].tabIndex = -1;
    shown[next].focus({ preventScroll: true });
  });
  // On going back to the page, the browser refills the filters without any event, some only after this one.
  addEventListener("pageshow", () => setTimeout(update));
  update();
}

function markIfWide(entries) {
  for (const { target } of entries) target.classList.toggle("overflows", target.scrollWidth > target.clientWidth);
}

addEventListener("hashchange", showSection);
addEventListener("DOMContentLoaded", () => {
  document.querySelectorAll("[data-list]").forEach(makeSearchable);
  const sizes = new ResizeObserver((entries) => requestAnimationFrame(() => markIfWide(entries)));
  for (const box of document.querySelectorAll(".scrolls")) sizes.observe(box);
  document.getElementById("theme").addEventListener("click", switchTheme);
  showSection();
});
