// The lesson's notebook, with the reader's answers in the place of its stubs.
import { button, element } from "./elements.js";
import { hasPassed, recordOf } from "./store.js";

const LABEL = "Download with my answers";

export function downloadButton(address, exercises) {
  const made = button(LABEL, async () => {
    try {
      const notebook = await (await fetch(address)).json();
      for (const exercise of exercises) fillIn(notebook, exercise);
      save(JSON.stringify(notebook, null, 1), address.pathname.split("/").pop());
      made.textContent = LABEL;
    } catch {
      made.textContent = "The download failed. Try again";
    }
  });
  made.setAttribute("aria-live", "polite");
  return made;
}

function fillIn(notebook, { name, cell: id, source, starter }) {
  if (source === starter) return;
  const cell = notebook.cells.find((one) => one.id === id);
  const data = { "text/plain": recordOf(name).verdict };
  const outputs = hasPassed(name) ? [{ output_type: "display_data", metadata: {}, data }] : [];
  Object.assign(cell, { source, outputs, execution_count: null });
}

function save(text, download) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/x-ipynb+json" }));
  element("a", { href, download }).click();
}
