// A question marks itself with no script. This only keeps the reader's choice for the next visit.
import { recordOf, update } from "./store.js";

export function keepChoices() {
  for (const option of document.querySelectorAll("details.option")) {
    const name = option.getAttribute("name");
    const letter = option.querySelector("summary").textContent[0];
    const isKept = () => recordOf(name).chosen === letter;
    option.open ||= isKept();
    option.addEventListener("toggle", () => {
      if (option.open !== isKept()) update(name, { chosen: option.open ? letter : undefined });
    });
  }
}
