// Opens a figure at its own size. A phone would shrink a plain link's picture to fit again.
{
  const viewer = document.createElement("dialog");
  viewer.className = "figure-viewer";
  viewer.setAttribute("aria-label", "Figure at full size");
  viewer.innerHTML = `
    <form method="dialog"><button>Close</button></form>
    <div class="figure-pane" tabindex="0" role="group" aria-label="Figure"></div>`;
  const pane = viewer.querySelector(".figure-pane");
  pane.addEventListener("click", () => viewer.close());
  document.body.append(viewer);
  watchScrolling(pane);

  for (const image of document.querySelectorAll("article img")) {
    if (image.closest("a")) continue;
    const button = document.createElement("button");
    button.className = "enlarge";
    image.replaceWith(button);
    button.innerHTML = "<span>Open at full size</span>";
    button.prepend(image);
    button.addEventListener("click", () => {
      pane.replaceChildren(image.cloneNode());
      viewer.showModal();
      pane.scrollTo(0, 0);
    });
  }
}
