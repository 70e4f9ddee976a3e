// What a run shows under its editor. The reader's words are only ever put in as text.
import { element } from "./elements.js";
import { SECONDS } from "./python.js";

const LOADING = "Fetching Python: about 19 MB, which your browser can keep for next time.";
const ENDINGS = {
  stopped: { status: "Stopped", summary: "Your answer is still here." },
  slow: {
    status: "Wrong",
    summary: `Your code was stopped after ${SECONDS} seconds.`,
    cause: "a loop that never ends. Does each pass bring it closer to its way out?",
  },
  failed: {
    status: "Not checked",
    summary:
      "Python could not be fetched. Your answer is still here. " +
      "Check your connection and try again, or load the page again.",
  },
  crashed: {
    status: "Error",
    summary: "Python crashed, and will start again at the next check. Your answer is still here.",
    cause: "code that calls itself for ever, or that takes too much memory.",
  },
};

export class Output {
  #pieces = element("div");
  #waiting = element("p", { className: "waiting" });
  #progress = element("progress", { hidden: true });
  #staleNote = element("p", { className: "waiting", hidden: true }, "From before your last edit:");
  #lines = [];

  constructor(runningCopy, earlierTitles) {
    this.earlierTitles = earlierTitles;
    this.runningCopy = runningCopy;
    this.#progress.setAttribute("aria-label", "Fetching Python");
    const announced = element("div", {}, this.#pieces, this.#waiting);
    announced.setAttribute("aria-live", "polite");
    this.element = element("div", { className: "result" }, this.#staleNote, announced, this.#progress);
  }

  start(source) {
    this.#lines = source.split("\n");
    this.#pieces.replaceChildren();
    this.compareWith(source);
  }

  // A verdict stays in view while its fault is mended, but must not pass for one on the new text.
  compareWith(source) {
    const isStale = this.#pieces.hasChildNodes() && source !== this.#lines.join("\n");
    this.#staleNote.hidden = !isStale;
  }

  show(piece) {
    if (piece.kind === "loading") {
      this.#wait(piece.share < 1 ? LOADING : "Starting Python…", piece.share);
    } else if (piece.kind === "running") {
      this.#wait("Running…");
    } else if (piece.kind === "printed") {
      if (!this.#pieces.lastChild?.matches("pre")) this.#pieces.append(element("pre"));
      this.#pieces.lastChild.append(piece.text);
    } else if (piece.kind === "verdict") {
      this.#addVerdict(piece);
    } else if (piece.kind === "error") {
      const summary = piece.line ? `Line ${piece.line} of your answer:` : "";
      const rows = [this.#lines[piece.line - 1], piece.message].filter(Boolean);
      this.#addVerdict({ status: "Error", summary, rows });
    } else if (piece.kind === "broken") {
      const summary = `This uses your answer to “${this.earlierTitles[piece.answer]}”, which has an error:`;
      this.#addVerdict({ status: "Not checked", summary, rows: [piece.message] });
    } else if (piece.kind === "needs") {
      const summary =
        `Your code uses ${piece.name}, which this page lacks. If you meant a name of your own, ` +
        "check its spelling. If you meant the lesson's or a library's, that takes more than NumPy, so use ";
      const link = element("a", { href: this.runningCopy }, "a running copy");
      this.#addVerdict({ status: "Not checked", summary }).firstChild.append(link, ".");
    }
  }

  end(how) {
    this.#wait("");
    if (ENDINGS[how] && this.#lines.join("")) this.#addVerdict(ENDINGS[how]);
    if (how === "done" && !this.#pieces.querySelector(".verdict")) {
      const summary = "The code ran, but it never called check. That line belongs at its end.";
      this.#addVerdict({ status: "Not checked", summary });
    }
  }

  #wait(words, share) {
    if (this.#waiting.textContent !== words) this.#waiting.textContent = words;
    this.#progress.hidden = share === undefined;
    this.#progress.value = share ?? 0;
  }

  #addVerdict({ status, summary, cause, evidence = {}, rows = this.#rowsOf(evidence) }) {
    const heading = element("div", {}, element("b", {}, `${status}.`), ` ${summary}`);
    const verdict = element("div", { className: "verdict" }, heading);
    verdict.dataset.status = status;
    if (rows.length) verdict.append(element("pre", {}, rows.join("\n")));
    if (cause) verdict.append(element("div", {}, `Likely cause: ${cause}`));
    this.#pieces.append(verdict);
    return verdict;
  }

  #rowsOf(evidence) {
    return Object.entries(evidence).map(
      ([label, text]) =>
        `${label}:`.padEnd(11) + text.replace(/^\n+/, "").replaceAll("\n", "\n" + " ".repeat(11)),
    );
  }
}
