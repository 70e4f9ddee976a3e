// Shows the kernel's picture, and tells the kernel what a mouse, pen or finger does on it.
function render({ model, el }) {
  const image = el.appendChild(new Image());
  image.className = "log-odds-picture";
  image.draggable = false;
  image.style.maxWidth = "100%";
  const show = () => {
    image.src = dataUrl(model.get("frame"));
    image.alt = model.get("alt");
  };
  model.on("change:frame", show);
  show();
  if (model.get("handled")) follow(image, model);
}

// A blob's address loads so slowly that, in a drag, the next frame would often cancel it.
function dataUrl({ buffer, byteOffset, byteLength }) {
  const bytes = new Uint8Array(buffer, byteOffset, byteLength);
  let text = "";
  for (let at = 0; at < byteLength; at += 8192) {
    text += String.fromCharCode.apply(null, bytes.subarray(at, at + 8192));
  }
  return `data:image/${text.startsWith("PNG", 1) ? "png" : "jpeg"};base64,${btoa(text)}`;
}

// Two messages are out at most, so that the kernel draws a frame while the one before is on its
// way here. Moves made meanwhile are gathered, and cost one frame in all.
function follow(image, model) {
  Object.assign(image.style, { cursor: "pointer", touchAction: "pinch-zoom", userSelect: "none" });
  const waiting = [];
  let holder = null;
  let last;
  let unanswered = 0;
  const send = () => {
    if (unanswered < 2 && waiting.length) {
      unanswered += 1;
      model.send(waiting.shift());
    }
    image.ariaBusy = unanswered ? "true" : null;
  };
  model.on("msg:custom", () => {
    unanswered = Math.max(0, unanswered - 1); // A second view of the widget hears replies too.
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
