// @ts-check
// Search, sliders and the chooser. Every page reads well without this file.
"use strict";

const MOST_RESULTS = 100;

/** @type {(text: string) => string} */
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/** @type {(tag: string, text: string) => HTMLElement} */
const element = (tag, text) => Object.assign(document.createElement(tag), { textContent: text });

/** @param {[title: string, page: string, href: string, words: string][]} cards */
function setUpSearch(cards) {
  const box = /** @type {HTMLInputElement} */ (document.querySelector("#search"));
  const [results, list, found, main] = ["#results", "#results ul", "#found", "main"].map(
    (selector) => /** @type {HTMLElement} */ (document.querySelector(selector)),
  );
  const index = cards.map(([title, page, href, words]) => {
    return { title, page, href, name: plain(title), all: plain(`${title} ${words}`) };
  });
  const show = () => {
    const terms = plain(box.value).split(/\s+/).filter(Boolean);
    /** @type {(text: string) => boolean} */
    const hasAll = (text) => terms.every((term) => text.includes(term));
    /** @type {(name: string) => number} */
    const rank = (name) => Number(name === terms.join(" ")) + Number(hasAll(name));
    const hits = terms.length ? index.filter((card) => hasAll(card.all)) : [];
    hits.sort((a, b) => rank(b.name) - rank(a.name));
    results.hidden = terms.length === 0;
    main.hidden = !results.hidden;
    found.textContent = hits.length > MOST_RESULTS ? `The first ${MOST_RESULTS} of ${hits.length}` : `${hits.length} found`;
    list.replaceChildren();
    for (const hit of hits.slice(0, MOST_RESULTS)) {
      const link = Object.assign(element("a", hit.title), { href: hit.href });
      link.append(element("small", hit.page));
      list.appendChild(element("li", "")).append(link);
    }
  };
  const clear = () => {
    box.value = "";
    show();
  };
  box.addEventListener("input", show);
  box.addEventListener("keydown", (event) => event.key === "Enter" && list.querySelector("a")?.click());
  // A link within this page loads nothing, so the page must come back by itself.
  list.addEventListener("click", (event) => event.target !== list && clear());
}

/** @param {Element} slides */
function setUpSlides(slides) {
  const figures = [...slides.querySelectorAll("figure")];
  if (figures.length < 2) return;
  const slider = Object.assign(document.createElement("input"), { type: "range", min: 0, max: figures.length - 1 });
  slider.value = "0";
  const show = () => {
    figures.forEach((figure, index) => (figure.hidden = index !== slider.valueAsNumber));
    slider.ariaLabel = figures[slider.valueAsNumber].textContent;
  };
  slider.addEventListener("input", show);
  slides.append(slider);
  show();
}

/** @param {HTMLSelectElement} chooser */
function setUpChooser(chooser) {
  const show = () => {
    for (const line of document.querySelectorAll("[data-choices]")) {
      const choices = line.getAttribute("data-choices")?.split("|") ?? [];
      line.classList.toggle("other", chooser.value !== "" && !choices.includes(chooser.value));
    }
  };
  chooser.addEventListener("change", show);
  window.addEventListener("pageshow", show);
}

// @ts-ignore: search.js defines it
setUpSearch(CARDS);
document.querySelectorAll(".slides").forEach(setUpSlides);
document.querySelectorAll("select").forEach(setUpChooser);
