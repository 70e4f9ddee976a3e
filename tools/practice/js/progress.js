// Counts the passed exercises beside each lesson in the contents.
import { element } from "./elements.js";
import { hasPassed, onChange } from "./store.js";

export function showProgress(book, exercisesByPage) {
  for (const link of document.querySelectorAll(".bd-links a, .toctree-wrapper a")) {
    const page = link.pathname.slice(book.pathname.length);
    // Some servers leave out the .html of the page that is open.
    const names = exercisesByPage[page] ?? exercisesByPage[`${page}.html`];
    if (!names) continue;
    const badge = element("span", { className: "passes" });
    link.append(badge);
    onChange(() => {
      const count = names.filter(hasPassed).length;
      badge.textContent = count ? ` ${count} of ${names.length} passed` : "";
    });
  }
}
