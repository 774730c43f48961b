// What the build tells these scripts, and the one way in which they write to the page.

export const settings = JSON.parse(document.getElementById("live-settings").textContent);

/** A translated message, with its {names} filled in. */
export const say = (name, values = {}) => settings.words[name].replace(/\{(\w+)\}/g, (_, key) => values[key]);

/** Make an element. Strings among the children go in as text, never as markup. */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export function button(action, onclick, label = say(action)) {
  return Object.assign(element("button", { type: "button", "data-action": action }, label), { onclick });
}
