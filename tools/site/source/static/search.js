// Sphinx quotes a result from the page's source, which holds raw TeX, hints and verdicts.
if (typeof Search !== "undefined") {
  Search.htmlToText = (html, anchor) => {
    const article = new DOMParser().parseFromString(html, "text/html").querySelector("article");
    const unwanted = ".headerlink, .launch, details, .cell_output, script, style";
    for (const part of article.querySelectorAll(unwanted)) part.remove();
    for (const formula of article.querySelectorAll(".math")) {
      const tex = formula.textContent.trim().slice(2, -2);
      formula.textContent = /[\\^_{]/.test(tex) ? "[formula]" : tex;
    }
    for (const code of article.querySelectorAll("pre")) {
      // Plots have TeX in their labels.
      code.textContent = code.textContent.replace(/\$[^$\n]+\$/g, "[formula]");
    }
    const section = anchor && article.querySelector(`[id="${anchor.slice(1)}"]`);
    return (section || article).textContent.replace(/\s+/g, " ");
  };
}
