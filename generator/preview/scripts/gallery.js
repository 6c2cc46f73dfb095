// The page of every card, by game, deck and pile.
import { byId, counted, element, sizeOf } from "./dom.js";
import { matches } from "./filter.js";
import { outlineImages, seenFrom } from "./outlines.js";

const copiesOf = (cards) => cards.reduce((sum, card) => sum + card.count, 0);

// The elements of each face outlive an update, so that only a changed one is loaded again.
let shown = new Map();
let spare = new Map();
let changed = new Set();
let figures = new Map();
const subjects = new WeakMap();

// A card that the filter hides has none.
export const figureOf = (card) => figures.get(card);
// The card and the side that an element of the page shows, if any.
export const subjectOf = (target) => subjects.get(target.closest(".face"));

export function forgetPictures() {
  shown = new Map();
}

function face(card, side, name, className = side) {
  const digest = card[side];
  let frame = spare.get(digest)?.pop();
  if (!frame) {
    const picture = element("img");
    picture.loading = changed.size < 20 && changed.has(digest) ? "eager" : "lazy";
    picture.src = `/faces/${digest}.png`;
    frame = element("div", "", picture);
    frame.tabIndex = 0;
    frame.setAttribute("role", "button");
  }
  frame.className = `face ${className}${changed.has(digest) ? " changed" : ""}`;
  frame.dataset.side = side;
  frame.firstChild.alt = name;
  subjects.set(frame, { card, side });
  if (!shown.has(digest)) shown.set(digest, []);
  shown.get(digest).push(frame);
  return frame;
}

function figure(card, withBack) {
  const sides = element("div", "sides", face(card, "front", card.name));
  if (withBack && card.back) sides.append(face(card, "back", `Back of ${card.name}`));
  const caption = element("figcaption", "", element("b", "", `${card.count} ×`), card.name);
  const made = element("figure", "", sides, caption);
  made.title = [card.where, card.counts].filter(Boolean).join("\n");
  figures.set(card, made);
  return made;
}

function sharedBack(cards) {
  const caption = element("figcaption", "", element("span", "", "Back of each"));
  return element("figure", "back", element("div", "sides", face(cards[0], "back", "Back", "")), caption);
}

function pileSection(deck, pile, cards) {
  const list = element("div", "cards");
  const measures = { width: deck.size[0], height: deck.size[1], bleed: deck.bleed, ...outlineImages(deck) };
  for (const [name, value] of Object.entries(measures)) list.style.setProperty(`--${name}`, value);
  for (const [name, value] of Object.entries(outlineImages(seenFrom(deck, "back")))) list.style.setProperty(`--back-${name}`, value);
  const shared = cards.length > 1 && cards.every((card) => card.back && card.back === cards[0].back);
  if (shared) list.append(sharedBack(cards));
  for (const card of cards) list.append(figure(card, !shared));
  const about = element("span", "", ` ${counted(copiesOf(cards), deck.noun)}`);
  return pile ? [element("h4", "", pile, about), list] : [list];
}

function deckSection(game, deck, words) {
  const cards = deck.cards.filter((card) => words.every((word) => matches(game, deck, card, word)));
  if (!cards.length) return [];
  const piles = new Map(cards.map((card) => [card.pile, []]));
  for (const card of cards) piles.get(card.pile).push(card);
  const some = cards.length < deck.cards.length ? `${copiesOf(cards)} of ` : "";
  const about = element("span", "", ` ${some}${counted(copiesOf(deck.cards), deck.noun)}, ${sizeOf(deck)}`);
  const sections = [...piles].flatMap(([pile, own]) => pileSection(deck, pile, own));
  return [element("h3", "", deck.id, about), ...sections];
}

// `fresh` has the digests of the faces that a save changed.
export function drawGallery(games, fresh = new Set()) {
  const words = byId("filter").value.toLowerCase().split(/\s+/).filter(Boolean);
  [spare, shown, figures, changed] = [shown, new Map(), new Map(), fresh];
  const sections = games.flatMap((game) => {
    const decks = game.decks.flatMap((deck) => deckSection(game, deck, words));
    return decks.length ? [element("h2", "", game.title), ...decks] : [];
  });
  const nothing = element("p", "", words.length ? "No card matches." : "There are no cards to show.");
  byId("games").replaceChildren(...(sections.length ? sections : [nothing]));
}
