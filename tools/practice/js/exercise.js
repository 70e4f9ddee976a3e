// One exercise: its editor, its buttons, and its place in the store.
import { button, element } from "./elements.js";
import { Output } from "./output.js";
import { hasPassed, isSaved, onChange, recordOf, update } from "./store.js";

const KEYS = `Shift+Enter checks · ${/Mac/.test(navigator.platform) ? "⌘" : "Ctrl+"}] indents`;
const NOT_SAVED = "This browser is not keeping your answers. Download them before you leave.";

export class Exercise {
  #box;
  #buttons;
  #check;
  #output;
  #isRunning = false;
  #startedAt = 0;

  constructor(about, earlier, python, editorAddress) {
    Object.assign(this, about, { earlier, python, editorAddress });
    if (this.runs) this.#replaceCell(document.querySelector(`.cell.tag_exercise-${this.earlier.length + 1}`));
  }

  get source() {
    return recordOf(this.name).source ?? this.starter;
  }

  addButton(more) {
    this.#buttons.querySelector(".state").before(more);
  }

  #replaceCell(cell) {
    const note = cell.nextElementSibling;
    this.#output = new Output(note.querySelector("a").href, this.earlier.map((one) => one.title));
    this.#box = this.#plainBox();
    this.#check = button("Check", () => this.#checkOrStop());
    this.#check.className = "first";
    const again = button("Start again", () => this.#startAgain());
    const back = button("Bring my answer back", () => this.#bringBack());
    const keys = element("span", { className: "keys" }, KEYS);
    const state = element("span", { className: "state" });
    this.#buttons = element("div", { className: "buttons" }, this.#check, again, back, state, keys);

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
      back.hidden = !this.#setAside.length;
      this.#output.compareWith(this.source);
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

  // The answers that were replaced, oldest first. None is ever dropped.
  get #setAside() {
    return recordOf(this.name).setAside ?? [];
  }

  get #ownText() {
    return this.source.trim() === this.starter ? [] : [this.source];
  }

  #startAgain() {
    this.#replaceWith(this.starter, [...this.#setAside, ...this.#ownText]);
  }

  // Pressed again and again, it goes round them all.
  #bringBack() {
    this.#replaceWith(this.#setAside.at(-1), [...this.#ownText, ...this.#setAside.slice(0, -1)]);
    if (!this.#setAside.length) this.#check.focus(); // Its own button has just gone.
  }

  #replaceWith(source, setAside) {
    if (this.#isRunning) this.python.stop();
    this.#output.start("");
    update(this.name, { source, setAside: [...new Set(setAside)] });
  }

  // The second half of a double click is not meant for Stop.
  #checkOrStop() {
    if (!this.#isRunning) this.#run();
    else if (performance.now() - this.#startedAt > 600) this.python.stop();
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
    const saved = soFar.map((one) => [one.name, recordOf(one.name).source ?? null]);
    let verdict;
    this.#startedAt = performance.now();
    this.#setRunning(true);
    this.#output.start(source);
    const ending = await this.python.run(request, (piece) => {
      if (piece.isOwn && verdict?.status !== "Right") verdict = piece;
      this.#output.show(piece);
    });
    this.#output.end(ending);
    this.#setRunning(false);
    if (verdict?.status === "Right") {
      const builtOn = Object.fromEntries(verdict.builtOn.map((number) => saved[number]));
      update(this.name, { source: this.source, passed: source, verdict: verdict.text, builtOn });
    } else if (verdict && hasPassed(this.name) && this.source === source) {
      update(this.name, { passed: undefined }); // A later edition may check more.
    }
  }

  #setRunning(isRunning) {
    this.#isRunning = isRunning;
    this.#check.textContent = isRunning ? "Stop" : "Check";
  }
}
