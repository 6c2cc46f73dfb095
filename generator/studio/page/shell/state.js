// What the server last said, and which card is selected.

const RETRY_MILLISECONDS = 1000;
const SELECTION_KEY = "cardmill-selection";

let latest = null;
let socket = null;
let chosen = recallSelection();
let lastWanted = "";
let language = null;
const wants = new Map();
const listeners = { state: [], connection: [], selection: [] };

function tell(kind, value) {
  for (const listener of [...listeners[kind]]) {
    try {
      listener(value);
    } catch (error) {
      reportError(error); // and the other parts still hear
    }
  }
}

export const state = () => latest;
export const onConnection = (listener) => listeners.connection.push(listener);
export const onSelect = (listener) => listeners.selection.push(listener);

export function onState(listener) {
  listeners.state.push(listener);
  if (latest) listener(latest);
}

export function deckAt({ game, deck }) {
  return latest?.games.find(({ id }) => id === game)?.decks.find(({ id }) => id === deck);
}

export const cardAt = (address) => deckAt(address)?.cards.find((card) => card.indexes.includes(address.index));

// The first deck stands in for one that is not there, which may yet come back.
export function selection() {
  const game = latest?.games.find(({ decks }) => decks.length);
  return deckAt(chosen) || !game ? chosen : { game: game.id, deck: game.decks[0].id, index: 0 };
}

export function currentDeck() {
  const deck = deckAt(selection());
  return deck ? { game: latest.games.find(({ decks }) => decks.includes(deck)), deck } : null;
}

export function select(changes) {
  const before = selection();
  const next = { ...before, ...changes };
  if (next.game !== before.game || next.deck !== before.deck) next.index = changes.index ?? 0;
  chosen = next;
  if (JSON.stringify(selection()) === JSON.stringify(before)) return;
  sendWants();
  tell("selection", selection());
}

function recallSelection() {
  addEventListener("pagehide", () => sessionStorage.setItem(SELECTION_KEY, JSON.stringify(chosen)));
  const none = { game: null, deck: null, index: 0 };
  try {
    return JSON.parse(sessionStorage.getItem(SELECTION_KEY)) ?? none;
  } catch {
    return none; // a browser that blocks cookies blocks this too
  }
}

// Asks that these cards be drawn before the rest. It replaces what the same `asker` last wanted.
export function want(addresses, asker = "part") {
  wants.set(asker, addresses);
  sendWants();
}

// Asks that the cards be drawn in this language. With null, they are as the server was started.
export function wantLanguage(code) {
  language = code;
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ language }));
}

function sendWants() {
  const selected = latest?.editable && currentDeck() ? [selection()] : [];
  const text = JSON.stringify([...selected, ...[...wants.values()].flat()].slice(0, 400));
  if (socket?.readyState !== WebSocket.OPEN || text === lastWanted) return;
  socket.send(text);
  lastWanted = text;
}

// A card that is null is the one that was in its place before.
function received(message) {
  const [next, before] = [JSON.parse(message.data), JSON.stringify(selection())];
  for (const game of next.games) {
    for (const deck of game.decks) {
      const known = deckAt({ game: game.id, deck: deck.id });
      deck.cards = deck.cards.map((card, at) => card ?? known.cards[at]);
    }
  }
  latest = next;
  tell("state", latest);
  if (JSON.stringify(selection()) !== before) tell("selection", selection());
  sendWants();
}

export function connect() {
  socket = new WebSocket(new URL("news", location.href).href.replace(/^http/, "ws"));
  lastWanted = "";
  socket.addEventListener("open", () => tell("connection", true));
  socket.addEventListener("open", () => language && wantLanguage(language));
  socket.addEventListener("message", received);
  socket.addEventListener("close", () => {
    tell("connection", false);
    reconnect();
  });
}

// Browsers slow a socket down after each failure, so a plain request does the asking.
async function reconnect() {
  do await new Promise((resume) => setTimeout(resume, RETRY_MILLISECONDS));
  while (!(await fetch(".", { method: "HEAD" }).then((answer) => answer.ok, () => false)));
  connect();
}
