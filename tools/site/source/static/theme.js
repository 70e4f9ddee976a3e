// What the theme leaves undone.
{
  // On a phone, Contents is a drawer, which would stay over the section that was chosen.
  const drawer = document.getElementById("pst-secondary-sidebar-modal");
  drawer?.addEventListener("click", (event) => {
    if (event.target.closest("a")) drawer.close();
  });

  // For screen readers: the first label hides the button's own words, and the arrows have none.
  document.querySelector(".search-button-field")?.removeAttribute("aria-label");
  for (const arrow of document.querySelectorAll(".has-children > details > summary")) {
    const section = arrow.closest("li").querySelector("a").textContent.trim();
    arrow.setAttribute("aria-label", `Pages of ${section}`);
  }

  // Dark mode's pale text cannot be read on paper.
  const page = document.documentElement.dataset;
  window.addEventListener("beforeprint", () => {
    const theme = page.theme;
    page.theme = "light";
    window.addEventListener("afterprint", () => (page.theme = theme), { once: true });
  });
}
