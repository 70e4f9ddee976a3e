// Brings a page's exercises to life. Where Python could not start, the page is left as it is.
import { downloadButton } from "./download.js";
import { Exercise } from "./exercise.js";
import { showProgress } from "./progress.js";
import { Python } from "./python.js";
import { keepChoices } from "./questions.js";

const book = new URL("..", document.currentScript.src);
const canRunPython = location.protocol.startsWith("http") && window.Worker && window.WebAssembly;
const description = document.getElementById("practice")?.textContent;

if (canRunPython && description) {
  const lesson = JSON.parse(description);
  const folder = new URL("_static/practice/", book);
  const python = new Python(folder, lesson.files);
  const editor = new URL(lesson.files.editor, folder).href;
  const exercises = [];
  for (const about of lesson.exercises) {
    exercises.push(new Exercise(about, [...exercises], python, editor));
  }
  const notebook = new URL(`download/${lesson.notebook}`, book);
  document.querySelector(".launch a[download]").replaceWith(downloadButton(notebook, exercises));
  exercises.findLast((one) => one.runs).addButton(downloadButton(notebook, exercises));
}
if (canRunPython) showProgress(book, EXERCISES_BY_PAGE);
keepChoices();
