"use strict";
// Search, filters and links. The report is whole without this script, which writes no markup but the page's own.

const form = document.getElementById("filters");
const { search, clear, unfold, shown } = form.elements;
const selects = [...form.querySelectorAll("select")];
const objects = [...document.querySelectorAll(".object")].map((element) => ({
  element,
  facets: element.dataset.facets.split(" "),
}));

// In a large report most bodies are in <noscript>, where their markup is only text, so that the page opens quickly.
const packed = (object) => object.querySelector(".body > noscript");

function unpack(object) {
  const body = packed(object);
  if (body) body.outerHTML = body.textContent;
}

function textOf(object) {
  const markup = packed(object)?.textContent;
  const body = markup?.replace(/<[^>]*>/g, "").replace(/&#(\d+);/g, (_, code) => String.fromCodePoint(code));
  return body === undefined ? object.textContent : `${object.querySelector("summary").textContent}\n${body}`;
}

function filter() {
  const facets = selects.map((select) => select.value).filter(Boolean);
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  let kept = 0;
  for (const object of objects) {
    const matches =
      facets.every((facet) => object.facets.includes(facet)) &&
      words.every((word) => (object.text ??= textOf(object.element).toLowerCase()).includes(word));
    object.element.hidden = !matches;
    kept += matches;
  }
  shown.value = `${kept.toLocaleString("en")} of ${objects.length.toLocaleString("en")} shown`;
}

// Keeps only the objects that have this facet, or all of them.
function showOnly(facet) {
  search.value = "";
  for (const select of selects) select.value = facet?.startsWith(`${select.name}:`) ? facet : "";
  filter();
}

function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  if (!target?.matches(".object")) return;
  if (target.hidden) showOnly();
  unpack(target);
  target.open = true;
  target.scrollIntoView();
  target.querySelector("summary").focus({ preventScroll: true });
}

function toggleAll() {
  const kept = objects.map(({ element }) => element).filter((element) => !element.hidden);
  const open = kept.some((element) => !element.open);
  for (const element of kept) element.open = open;
}

function showMarks(object) {
  unpack(object);
  for (const listing of object.querySelectorAll("ol.code")) {
    const line = listing.querySelector(".guilty");
    if (line) listing.scrollTop = line.offsetTop - listing.clientHeight / 3;
  }
}

form.addEventListener("input", filter);
form.addEventListener("submit", (event) => event.preventDefault());
clear.addEventListener("click", () => showOnly());
unfold.addEventListener("click", toggleAll);
addEventListener("hashchange", () => reveal(location.hash));
addEventListener("toggle", ({ target }) => target.matches(".object[open]") && showMarks(target), true);
addEventListener("beforeprint", () => document.querySelectorAll(".object.action").forEach(unpack));
addEventListener("click", ({ target }) => {
  const link = target.closest("a");
  if (link?.dataset.filter) showOnly(link.dataset.filter);
  else if (link?.hash === location.hash) reveal(link.hash);
});
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.matches("input, select")) return;
  event.preventDefault();
  search.focus();
});

form.hidden = false;
filter();
reveal(location.hash);
