// Colours for Python that the build has not seen, under the class names of Pygments' stylesheet.

import { element } from "./page.js";

const KEYWORDS = `and as assert break class continue def del elif else except False finally for from if import in is
  lambda None not or pass raise return True try while with yield`;
const TOKENS = {
  c1: /#.*/,
  s2: /"""[\s\S]*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/,
  k: new RegExp(`\\b(?:${KEYWORDS.split(/\s+/).join("|")})\\b`),
  mi: /\b\d[\w.]*/,
  o: /[-+*/%@=<>!&|~]+/,
};
const KINDS = Object.keys(TOKENS);
const ANY = new RegExp(KINDS.map((kind) => `(${TOKENS[kind].source})`).join("|"));
const LONGEST = 20_000; // past this, typing would lag

export function highlighted(code) {
  const parts = document.createDocumentFragment();
  // Splitting gives the text before each token, and then one slot for each kind.
  (code.length > LONGEST ? [code] : code.split(ANY)).forEach((text, i) => {
    const kind = KINDS[(i % (KINDS.length + 1)) - 1];
    if (text) parts.append(kind ? element("span", { class: kind }, text) : text);
  });
  return parts;
}
