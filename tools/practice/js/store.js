// The reader's work, in localStorage. docs/book.md gives the format, which must go on opening.
const PREFIX = "log-odds/1/";
const unsaved = new Map();
const listeners = [];

export function recordOf(name) {
  if (unsaved.has(name)) return unsaved.get(name);
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name)) ?? {};
  } catch {
    return {};
  }
}

// A browser may be full, or set to store nothing. The work then lasts as long as the page does.
export function update(name, changes) {
  const record = { ...recordOf(name), ...changes };
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(record));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, record);
  }
  announce();
}

export const isSaved = (name) => !unsaved.has(name);

// A pass holds only for the texts that earned it, since those are what a download would hand in.
export function hasPassed(name) {
  const { source, passed, builtOn = {} } = recordOf(name);
  const isUnchanged = ([earlier, then]) => (recordOf(earlier).source ?? null) === then;
  return passed !== undefined && passed === source && Object.entries(builtOn).every(isUnchanged);
}

export function onChange(listener) {
  listeners.push(listener);
  listener();
}

function announce() {
  for (const listener of listeners) listener();
}

// Another tab has written, or this page has come back from the browser's history.
window.addEventListener("storage", announce);
window.addEventListener("pageshow", announce);
