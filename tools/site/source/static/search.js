// Sphinx quotes a result from the page's source, which holds raw TeX, hints and verdicts.
if (typeof Search !== "undefined") {
  Search.htmlToText = (html, anchor) => {
    const article = new DOMParser().parseFromString(html, "text/html").querySelector("article");
    const unwanted = ".headerlink, .launch, .way-to-run, details, .cell_output, script, style";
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

// The index holds one spelling of each word, by the rules in _spelling.py.
if (typeof RESPELLINGS !== "undefined") {
  const { _parseQuery: parse, makeSearchSummary: quote } = Search;
  const respell = (text) =>
    Object.entries(RESPELLINGS).reduce(
      (words, [pattern, letters]) => words.replace(new RegExp(pattern, "g"), `$1${letters}`),
      text.toLowerCase(),
    );

  // Code is spelt the American way, so the words as typed are quoted and highlighted too.
  let eitherSpelling = [];
  Search._parseQuery = (typed) => {
    const [query, stems, excluded, , objects] = parse(respell(typed));
    [, , , eitherSpelling] = parse(`${typed} ${query}`);
    return [query, stems, excluded, eitherSpelling, objects];
  };
  Search.makeSearchSummary = (html, stems, anchor) =>
    quote(html, [...eitherSpelling, ...stems], anchor);
}
