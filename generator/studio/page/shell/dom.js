// Whatever comes from the project goes in as text nodes, never as HTML.

export const byId = (id) => document.getElementById(id);
export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
export const sizeOf = (deck) => `${deck.size.map((side) => Number(side.toFixed(2))).join(" × ")} mm`;

export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  for (const child of children) made.append(child);
  return made;
}

// As `replaceChildren`, but a child that stays is left alone, with its focus and its layout.
export function setChildren(parent, children) {
  const staying = new Set(children);
  for (const child of [...parent.children]) if (!staying.has(child)) child.remove();
  let next = parent.firstChild;
  for (const child of children) {
    if (child === next) next = next.nextSibling;
    else parent.insertBefore(child, next);
  }
}

// "German (de)", or just the code if the browser has no name for it.
export function languageName(code) {
  const name = new Intl.DisplayNames(["en"], { type: "language", fallback: "none" }).of(code.split("-")[0]);
  return name ? `${name} (${code})` : code;
}
