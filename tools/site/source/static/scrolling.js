// Labels whatever scrolls sideways, since a phone shows no scroll bar until it is touched.
const SMALLEST_FORMULA = 0.8;

function watchScrolling(box) {
  const cue = document.createElement("span");
  cue.className = "scroll-cue";
  cue.textContent = "Scroll sideways for more →";
  cue.setAttribute("aria-hidden", "true");
  const update = () => {
    const hidden = box.scrollWidth - box.clientWidth;
    box.classList.toggle("more-to-right", hidden - box.scrollLeft > 1);
    if (hidden <= 1) return cue.remove();
    box.tabIndex = 0;
    if (!cue.isConnected) box.after(cue);
  };
  box.addEventListener("scroll", update, { passive: true });
  // Adding a cue changes sizes, which an observer may not do until the next frame.
  new ResizeObserver(() => requestAnimationFrame(update)).observe(box);
}

window.addEventListener("load", async () => {
  await window.MathJax?.startup?.promise;
  for (const formula of document.querySelectorAll("article .math > mjx-container > svg")) {
    formula.style.minWidth = `calc(${formula.getAttribute("width")} * ${SMALLEST_FORMULA})`;
  }
  const boxes = "pre, .pst-scrollable-table-container, .output.text_html, div.math mjx-container";
  document.querySelector("article")?.querySelectorAll(boxes).forEach(watchScrolling);
  document.documentElement.dataset.settled = "";
});
