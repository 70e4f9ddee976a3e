// Shows the kernel's picture, and tells the kernel what a mouse, pen or finger does on it.
function render({ model, el }) {
  const image = el.appendChild(new Image());
  image.className = "log-odds-picture";
  image.draggable = false;
  image.style.maxWidth = "100%";
  const show = () => {
    URL.revokeObjectURL(image.src);
    image.src = URL.createObjectURL(new Blob([model.get("frame")]));
    image.alt = model.get("alt");
  };
  model.on("change:frame", show);
  show();
  if (model.get("handled")) follow(image, model);
  return () => URL.revokeObjectURL(image.src);
}

// One message is out at a time. Moves made meanwhile are gathered, and cost one frame in all.
function follow(image, model) {
  Object.assign(image.style, { cursor: "pointer", touchAction: "pinch-zoom", userSelect: "none" });
  const waiting = [];
  let holder = null;
  let last;
  const send = () => {
    if (image.hasAttribute("aria-busy") || !waiting.length) return;
    image.setAttribute("aria-busy", "true");
    model.send(waiting.shift());
  };
  model.on("msg:custom", () => {
    image.removeAttribute("aria-busy");
    send();
  });
  const note = (event) => {
    if (event.pointerId !== holder) return;
    const pressed = event.type === "pointerdown";
    if (pressed || !waiting.length) waiting.push({ pressed, released: false, trail: [] });
    const gesture = waiting.at(-1);
    const box = image.getBoundingClientRect();
    // A cancelled touch has no position.
    if (event.type !== "pointercancel") {
      last = [(event.clientX - box.left) / box.width, (box.bottom - event.clientY) / box.height];
    }
    gesture.trail.push(last);
    gesture.released = event.type === "pointerup" || event.type === "pointercancel";
    if (gesture.released) holder = null;
    send();
  };
  image.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    holder = event.pointerId;
    image.setPointerCapture(holder);
    note(event);
  });
  for (const type of ["pointermove", "pointerup", "pointercancel"]) {
    image.addEventListener(type, note);
  }
}

export default { render };
