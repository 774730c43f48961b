// The reader's answers, {code, passed} by exercise label. Each has its own key, so tabs cannot overwrite
// each other's work on other exercises.

export const FORMAT = 1;
const PREFIX = "attnbook-answer-";

const unsaved = new Map(); // what storage refused
const watchers = [];

export const isAnswer = (answer) => typeof answer?.code === "string" && typeof answer.passed === "boolean";
export const isUnsaved = (label) => (label ? unsaved.has(label) : unsaved.size > 0);

/** The result of something that a browser may refuse, or null. */
function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

export function get(label) {
  if (unsaved.has(label)) return unsaved.get(label);
  const stored = attempt(() => JSON.parse(localStorage.getItem(PREFIX + label)));
  return stored?.format === FORMAT && isAnswer(stored) ? { code: stored.code, passed: stored.passed } : null;
}

export function all() {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  const stored = keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  const labels = [...new Set([...stored, ...unsaved.keys()])].sort();
  return labels.map((label) => [label, get(label)]).filter(([, answer]) => answer);
}

/** Store [label, answer] pairs. An answer of null is removed. */
export function set(entries) {
  for (const [label, answer] of entries) {
    unsaved.delete(label);
    try {
      if (answer) localStorage.setItem(PREFIX + label, JSON.stringify({ format: FORMAT, ...answer }));
      else localStorage.removeItem(PREFIX + label);
    } catch {
      if (answer) unsaved.set(label, answer);
    }
  }
  announce();
}

/** Call now, and whenever an answer may have changed, here or in another tab. */
export function watch(watcher) {
  watchers.push(watcher);
  watcher();
}

function announce() {
  for (const watcher of watchers) watcher();
}

// A page that comes back from the history has heard of no change meanwhile.
for (const event of ["storage", "pageshow"]) addEventListener(event, announce);
