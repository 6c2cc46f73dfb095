// Whatever comes from the project goes in as text nodes, never as HTML.
"use strict";

const MOST_PROBLEMS = 200;

const byId = (id) => document.getElementById(id);
const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
const copiesOf = (cards) => cards.reduce((sum, card) => sum + card.count, 0);
const cardsOf = (games) => games.flatMap((game) => game.decks.flatMap((deck) => deck.cards));

let state = { version: -1, games: [], problems: [] };
// The elements of each face outlive an update, so that only a changed one is loaded again.
let shown = new Map();
let spare = new Map();
let changed = new Set();

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  for (const child of children) made.append(child);
  return made;
}

function face(digest, name, side) {
  let frame = spare.get(digest)?.pop();
  if (!frame) {
    const picture = element("img");
    picture.loading = changed.size < 20 && changed.has(digest) ? "eager" : "lazy";
    picture.src = `/faces/${digest}.png`;
    frame = element("div", "", picture);
  }
  frame.className = `face ${side}${changed.has(digest) ? " changed" : ""}`;
  frame.firstChild.alt = name;
  if (!shown.has(digest)) shown.set(digest, []);
  shown.get(digest).push(frame);
  return frame;
}

function figure(card, withBack) {
  const sides = element("div", "sides", face(card.front, card.name, "front"));
  if (withBack && card.back) sides.append(face(card.back, `Back of ${card.name}`, "back"));
  const caption = element("figcaption", "", element("b", "", `${card.count} ×`), card.name);
  const made = element("figure", "", sides, caption);
  made.title = [card.where, card.counts].filter(Boolean).join("\n");
  return made;
}

function sharedBack(cards) {
  const caption = element("figcaption", "", element("span", "", "Back of each"));
  return element("figure", "back", element("div", "sides", face(cards[0].back, "Back", "")), caption);
}

function pileSection(deck, pile, cards) {
  const list = element("div", deck.round ? "cards round" : "cards");
  const measures = { width: deck.size[0], height: deck.size[1], bleed: deck.bleed, safe: deck.safe };
  for (const [name, value] of Object.entries(measures)) list.style.setProperty(`--${name}`, value);
  const shared = cards.length > 1 && cards.every((card) => card.back && card.back === cards[0].back);
  if (shared) list.append(sharedBack(cards));
  for (const card of cards) list.append(figure(card, !shared));
  const about = element("span", "", ` ${counted(copiesOf(cards), deck.noun)}`);
  return pile ? [element("h4", "", pile, about), list] : [list];
}

// A field's name counts only before a colon, or "art" would match every card that has art.
function matches(game, deck, card, word) {
  const fields = Object.entries(card.fields);
  const texts = [game.id, game.title, deck.id, card.name, ...fields.map(([, value]) => value)];
  if (texts.some((text) => text.toLowerCase().includes(word))) return true;
  const [wanted, ...rest] = word.split(":");
  const sought = rest.join(":");
  const isNumber = /^[+-]?\d+$/.test(sought); // cost:1 is not cost:12
  return rest.length > 0 && fields.some(([name, value]) => {
    const text = value.toLowerCase();
    const found = isNumber ? text.split(/[\s,[\]{}]+/).includes(sought) : text.includes(sought);
    return found && name.toLowerCase() === wanted;
  });
}

function deckSection(game, deck, words) {
  const cards = deck.cards.filter((card) => words.every((word) => matches(game, deck, card, word)));
  if (!cards.length) return [];
  const piles = new Map(cards.map((card) => [card.pile, []]));
  for (const card of cards) piles.get(card.pile).push(card);
  const some = cards.length < deck.cards.length ? `${copiesOf(cards)} of ` : "";
  const size = deck.size.map((side) => Number(side.toFixed(2))).join(" × ");
  const about = element("span", "", ` ${some}${counted(copiesOf(deck.cards), deck.noun)}, ${size} mm`);
  const sections = [...piles].flatMap(([pile, own]) => pileSection(deck, pile, own));
  return [element("h3", "", deck.id, about), ...sections];
}

function draw() {
  const words = byId("filter").value.toLowerCase().split(/\s+/).filter(Boolean);
  const scrolled = scrollY;
  [spare, shown] = [shown, new Map()];
  const sections = state.games.flatMap((game) => {
    const decks = game.decks.flatMap((deck) => deckSection(game, deck, words));
    return decks.length ? [element("h2", "", game.title), ...decks] : [];
  });
  const nothing = element("p", "", words.length ? "No card matches." : "There are no cards to show.");
  byId("games").replaceChildren(...(sections.length ? sections : [nothing]));
  scrollTo(scrollX, scrolled);
  changed = new Set();
}

function say(text, isError) {
  byId("status").textContent = text;
  byId("status").className = isError ? "error" : "";
}

function showProblems() {
  const errors = state.problems.filter((problem) => problem.severity === "error");
  const warnings = state.problems.filter((problem) => problem.severity !== "error");
  const lines = [...errors, ...warnings].slice(0, MOST_PROBLEMS).map((p) => element("p", p.severity, p.text));
  const more = state.problems.length - lines.length;
  if (more) lines.push(element("p", "", `… and ${more} more.`));
  byId("problems").replaceChildren(...lines);
  byId("problems").hidden = !lines.length;
  const fine = warnings.length ? `Up to date, with ${counted(warnings.length, "warning")}` : "Up to date";
  const kept = state.stale ? "These are the last good cards." : "Some cards may be missing.";
  say(errors.length ? `${counted(errors.length, "error")}. ${kept}` : fine, errors.length);
}

function update(latest) {
  const facesOf = (games) => cardsOf(games).flatMap((card) => [card.front, card.back]);
  const before = new Set(facesOf(state.games));
  changed = new Set(before.size ? facesOf(latest.games).filter((one) => !before.has(one)) : []);
  state = latest;
  draw();
  showProblems();
}

function applyTools() {
  for (const name of ["backs", "trim", "safe"]) document.body.classList.toggle(name, byId(name).checked);
  document.documentElement.style.setProperty("--mm", `${byId("zoom").value}px`);
}

async function follow() {
  for (let after = ""; ; ) {
    const latest = await fetch(`/state${after}`).then((answer) => answer.json()).catch(() => null);
    if (latest) {
      if (latest.version !== state.version || !after) update(latest);
      after = `?after=${state.version}`;
    } else {
      say("cardmill preview has stopped. Start it again to go on.", true);
      after = "";
      shown = new Map(); // a picture that failed in the meantime has to be asked for again
      await new Promise((resume) => setTimeout(resume, 1000));
    }
  }
}

byId("filter").addEventListener("input", draw);
byId("tools").addEventListener("input", applyTools);
applyTools();
follow();
