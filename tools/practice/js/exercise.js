// One exercise: its editor, its buttons, and its place in the store.
import { button, element } from "./elements.js";
import { Output } from "./output.js";
import { hasPassed, isSaved, onChange, recordOf, update } from "./store.js";

const NOT_SAVED = "This browser is not keeping your answers. Download them before you leave.";

export class Exercise {
  #box;
  #buttons;
  #check;
  #output;
  #isRunning = false;

  constructor(about, earlier, python, editorAddress) {
    Object.assign(this, about, { earlier, python, editorAddress });
    if (this.runs) this.#replaceCell(document.querySelector(`.cell.tag_exercise-${this.earlier.length + 1}`));
  }

  get source() {
    return recordOf(this.name).source ?? this.starter;
  }

  addButton(more) {
    this.#buttons.lastChild.before(more);
  }

  #replaceCell(cell) {
    const note = cell.nextElementSibling;
    this.#output = new Output(note.querySelector("a").href);
    this.#box = this.#plainBox();
    this.#check = button("Check", () => (this.#isRunning ? this.python.stop() : this.#run()));
    this.#check.className = "first";
    const again = button("", () => this.#startAgainOrUndo());
    const state = element("span", { className: "state" });
    this.#buttons = element("div", { className: "buttons" }, this.#check, again, state);

    const parts = [this.#box, this.#buttons, this.#output.element];
    const group = element("div", { className: "exercise tex2jax_ignore mathjax_ignore" }, ...parts);
    group.dataset.name = this.name;
    group.setAttribute("role", "group");
    group.setAttribute("aria-label", this.title);
    cell.replaceWith(group);
    note.remove();

    onChange(() => {
      if (this.#box.value !== this.source) this.#box.value = this.source;
      this.#box.rows = this.source.split("\n").length;
      again.textContent = this.#canUndo ? "Bring my answer back" : "Start again";
      const passed = hasPassed(this.name) ? "✓ Passed" : "";
      state.textContent = isSaved(this.name) ? passed : NOT_SAVED;
    });
  }

  // It serves until the editor arrives, which is too large to send to those who only read.
  #plainBox() {
    const box = element("textarea", { spellcheck: false, oninput: () => this.#save() });
    box.setAttribute("aria-label", `Your answer to ${this.title}`);
    for (const help of ["autocapitalize", "autocorrect", "autocomplete"]) box.setAttribute(help, "off");
    box.onkeydown = (event) => {
      if (event.key !== "Enter" || !(event.shiftKey || event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      this.#run();
    };
    box.onfocus = async () => {
      const library = await import(this.editorAddress).catch(() => undefined);
      // The press that gave the focus must first put the cursor in its place.
      while (box.matches(":active")) await new Promise(requestAnimationFrame);
      if (!library || !box.isConnected) return;
      this.#box = library.editorFor(box, () => this.#save(), () => this.#run());
    };
    return box;
  }

  #save() {
    if (this.#box.value !== this.source) update(this.name, { source: this.#box.value });
  }

  get #canUndo() {
    return this.source === this.starter && recordOf(this.name).setAside !== undefined;
  }

  #startAgainOrUndo() {
    if (this.#isRunning) this.python.stop();
    if (this.#canUndo) {
      update(this.name, { source: recordOf(this.name).setAside, setAside: undefined });
    } else if (this.source !== this.starter) {
      update(this.name, { source: this.starter, setAside: this.source });
    }
    this.#output.start("");
  }

  async #run() {
    if (this.#isRunning) return;
    const source = this.source;
    const soFar = [...this.earlier, this];
    const request = {
      name: this.name,
      answers: soFar.map((one) => one.source),
      recipes: soFar.map((one) => one.recipes),
    };
    let verdict;
    this.#setRunning(true);
    this.#output.start(source);
    const ending = await this.python.run(request, (piece) => {
      if (piece.isOwn && verdict?.status !== "Right") verdict = piece;
      this.#output.show(piece);
    });
    this.#output.end(ending);
    this.#setRunning(false);
    if (verdict?.status === "Right") {
      update(this.name, { source: this.source, passed: source, verdict: verdict.text });
    } else if (verdict && recordOf(this.name).passed === source) {
      update(this.name, { passed: undefined, verdict: undefined }); // What it builds on has changed.
    }
  }

  #setRunning(isRunning) {
    this.#isRunning = isRunning;
    this.#check.textContent = isRunning ? "Stop" : "Check";
  }
}
