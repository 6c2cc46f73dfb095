// Whatever comes from the project goes in as text nodes, never as HTML.
"use strict";

const byId = (id) => document.getElementById(id);
const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

let state = { version: -1, games: [], problems: [] };
// Figures are reused between updates, so that only a changed card is loaded and painted again.
let figures = new Map();

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function face(digest, name, className) {
  const picture = element("img");
  picture.loading = "lazy";
  picture.alt = name;
  picture.src = `/faces/${digest}.png`;
  return element("div", `face ${className}`, picture);
}

function figure(card, showBack) {
  const sides = element("div", "sides", face(card.front, card.name, "front"));
  if (showBack && card.back) sides.append(face(card.back, `Back of ${card.name}`, "back"));
  const caption = element("figcaption", "", element("b", "", `${card.count} ×`), card.name);
  const made = element("figure", "", sides, caption);
  made.title = [card.where, card.counts].filter(Boolean).join("\n");
  return made;
}

function deckSection(game, deck, words, kept) {
  const cards = deck.cards.filter((card) => {
    const text = `${game.id} ${deck.id} ${card.name} ${card.words}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
  if (!cards.length) return [];
  const backs = new Set(cards.map((card) => card.back));
  const sharedBack = cards.length > 1 && backs.size === 1 && cards[0].back;
  const list = element("div", deck.round ? "cards round" : "cards");
  const measures = { width: deck.size[0], height: deck.size[1], bleed: deck.bleed, safe: deck.safe };
  for (const [name, value] of Object.entries(measures)) list.style.setProperty(`--${name}`, value);
  const add = (card, make) => {
    let key = JSON.stringify([game.id, deck.id, card, sharedBack]);
    while (kept.has(key)) key += "+";
    kept.set(key, figures.get(key) ?? make());
    list.append(kept.get(key));
  };
  const total = cards.reduce((sum, card) => sum + card.count, 0);
  if (sharedBack) {
    const back = { front: sharedBack, name: "Back", count: total };
    add(back, () => Object.assign(figure(back, false), { className: "back" }));
  }
  for (const card of cards) add(card, () => figure(card, !sharedBack));
  const size = deck.size.map((side) => Number(side.toFixed(2))).join(" × ");
  const about = element("span", "", ` ${counted(total, deck.noun)}, ${size} mm`);
  return [element("h3", "", deck.id, about), list];
}

function draw() {
  const words = byId("filter").value.toLowerCase().split(/\s+/).filter(Boolean);
  const kept = new Map();
  const sections = state.games.flatMap((game) => {
    const decks = game.decks.flatMap((deck) => deckSection(game, deck, words, kept));
    return decks.length ? [element("h2", "", game.title), ...decks] : [];
  });
  figures = kept;
  const nothing = element("p", "", words.length ? "No card matches." : "There are no cards to show.");
  byId("games").replaceChildren(...(sections.length ? sections : [nothing]));
}

function showProblems() {
  const errors = state.problems.filter((problem) => problem.severity === "error");
  const warnings = state.problems.filter((problem) => problem.severity !== "error");
  const lines = [...errors, ...warnings].slice(0, 200).map((p) => element("p", p.severity, p.text));
  byId("problems").replaceChildren(...lines);
  byId("problems").hidden = !lines.length;
  const found = errors.length ? counted(errors.length, "error") : "Up to date";
  byId("status").textContent = state.stale ? `${found}. These are the last good cards.` : found;
}

function applyTools() {
  for (const name of ["backs", "trim", "safe"]) document.body.classList.toggle(name, byId(name).checked);
  document.documentElement.style.setProperty("--mm", `${byId("zoom").value}px`);
}

async function follow() {
  for (let after = ""; ; ) {
    try {
      const latest = await (await fetch(`/state${after}`)).json();
      if (latest.version !== state.version || !after) {
        state = latest;
        showProblems();
        draw();
      }
      after = `?after=${state.version}`;
    } catch {
      byId("status").textContent = "cardmill preview has stopped. Start it again to go on.";
      after = "";
      await new Promise((resume) => setTimeout(resume, 1000));
    }
  }
}

byId("filter").addEventListener("input", draw);
byId("tools").addEventListener("input", applyTools);
applyTools();
follow();
