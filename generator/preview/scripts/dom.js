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
