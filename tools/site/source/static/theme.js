// Two things that the theme leaves undone.
{
  // On a phone, Contents is a drawer, which would stay over the section that was chosen.
  const drawer = document.getElementById("pst-secondary-sidebar-modal");
  drawer?.addEventListener("click", (event) => {
    if (event.target.closest("a")) drawer.close();
  });

  // Dark mode's pale text cannot be read on paper.
  const page = document.documentElement.dataset;
  window.addEventListener("beforeprint", () => {
    const theme = page.theme;
    page.theme = "light";
    window.addEventListener("afterprint", () => (page.theme = theme), { once: true });
  });
}
