// One face, filling the window.
import { bookmark, findEntry } from "./bookmarks.js";
import { Camera } from "./camera.js";
import { CloseUps } from "./close-ups.js";
import { byId, sizeOf } from "./dom.js";
import { figureOf } from "./gallery.js";
import { ZOOM_STEP, followPointers, moveByKey } from "./gestures.js";
import { fillOutline, seenFrom, strokeOutlines, withBleed } from "./outlines.js";

const PIXELS_A_MILLIMETRE = 96 / 25.4;
const BUTTON_KEYS = { PageUp: "previous", PageDown: "next", t: "turn", T: "turn" };

const [dialog, canvas] = [byId("viewer"), byId("canvas")];
const camera = new Camera();
const closeUps = new CloseUps(paint);
let entries = [];
// The entry and the side that are shown. One that `isGone` waits for its card to come back.
let open = null;
let remembered = null;
let pointer = null;

function paint() {
  if (!open) return;
  const { deck, card } = open.entry;
  const { width, height } = byId("stage").getBoundingClientRect();
  Object.assign(camera, { stage: { width, height }, face: withBleed(deck) });
  if (!open.isGone) closeUps.want(card[open.side], camera.face, camera.pixels);
  paintCanvas(seenFrom(deck, open.side), camera.pixels);
  canvas.setAttribute("aria-busy", !closeUps.isSharp);
  const percent = Math.round((100 * camera.view.scale) / PIXELS_A_MILLIMETRE);
  byId("viewer-about").textContent = `${percent}% · ${sizeOf(deck)} · ${card.where}`;
  point(pointer);
}

function paintCanvas(deck, { scale, x, y, width, height }) {
  Object.assign(canvas, { width, height }); // which also clears it
  Object.assign(canvas.style, { width: `${width / devicePixelRatio}px`, height: `${height / devicePixelRatio}px` });
  const context = canvas.getContext("2d");
  const shows = { trim: byId("trim").checked, safe: byId("safe").checked };
  context.setTransform(scale, 0, 0, scale, -x, -y);
  fillOutline(context, deck, shows.trim);
  context.globalCompositeOperation = "source-atop";
  for (const { image, area } of closeUps.layers) context.drawImage(image, area.x, area.y, area.width, area.height);
  context.globalCompositeOperation = "source-over";
  strokeOutlines(context, deck, camera.view.scale, shows);
}

function point(at) {
  pointer = at;
  const { x, y } = camera.millimetresAt(pointer ?? camera.middle);
  const tenths = (value) => (Math.round(value * 10) / 10).toFixed(1); // never "-0.0"
  byId("position").textContent = `${pointer ? "" : "Middle: "}x ${tenths(x)}, y ${tenths(y)} mm`;
}

// The next card that the filter shows, that way.
function neighbour(step) {
  const order = entries.indexOf(open.entry);
  if (order < 0) return undefined;
  const isShown = ({ card }) => figureOf(card);
  return step > 0 ? entries.slice(order + 1).find(isShown) : entries.slice(0, order).findLast(isShown);
}

function show(entry, wantedSide) {
  const side = entry.card[wantedSide] ? wantedSide : "front";
  open = { entry, side, mark: bookmark(entry), isGone: false };
  byId("viewer-name").textContent = side === "back" ? `Back of ${entry.card.name}` : entry.card.name;
  for (const name of ["trim", "safe"]) byId(`viewer-${name}`).checked = byId(name).checked;
  if (!dialog.open) dialog.showModal();
  const usable = { turn: entry.card.back, previous: neighbour(-1), next: neighbour(1) };
  for (const [id, target] of Object.entries(usable)) {
    if (!target && byId(id) === document.activeElement) canvas.focus(); // or the keys would go dead
    byId(id).disabled = !target;
  }
  showNote();
  paint();
}

// Cards of one size keep the zoom, to proofread the same corner of each.
function changeTo(entry, side) {
  if (!entry || (dialog.open && open.isGone)) return;
  if (!dialog.open || sizeOf(entry.deck) !== sizeOf(open.entry.deck)) camera.fit();
  closeUps.clear();
  show(entry, side);
}

// The viewer covers the page's own status, and a stale face must not pass for the saved one.
export function showNote() {
  const lines = [...document.querySelectorAll("#status.error, #problems .error")].slice(0, 2);
  const texts = lines.map((line) => line.textContent);
  if (open?.isGone) texts.unshift("This is not in the project any more.");
  byId("viewer-note").textContent = texts.join("\n");
  byId("viewer-note").hidden = !texts.length;
}

export function openViewer({ card, side }) {
  pointer = null;
  changeTo(entries.find((entry) => entry.card === card), side);
}

export function updateViewer(latestEntries) {
  entries = latestEntries;
  const sought = currentView();
  const entry = sought && findEntry(entries, sought.mark);
  if (entry) show(entry, sought.side);
  else if (open) open.isGone = true;
  remembered = null;
  showNote();
}

export const currentView = () => (dialog.open ? { mark: open.mark, side: open.side, chosen: camera.chosen } : remembered);

function pressed(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key in BUTTON_KEYS) byId(BUTTON_KEYS[event.key]).click();
  else if (moveByKey(camera, event)) paint();
  else return;
  event.preventDefault();
}

export function startViewer(lastView = null) {
  remembered = lastView;
  camera.chosen = lastView?.chosen ?? null;
  const actions = {
    previous: () => changeTo(neighbour(-1), open.side),
    next: () => changeTo(neighbour(1), open.side),
    turn: () => changeTo(open.entry, open.side === "back" ? "front" : "back"),
    closer: () => camera.zoom(ZOOM_STEP),
    farther: () => camera.zoom(1 / ZOOM_STEP),
    fit: () => camera.fit(),
    close: () => dialog.close(),
    "viewer-trim": () => byId("trim").click(),
    "viewer-safe": () => byId("safe").click(),
  };
  for (const [id, act] of Object.entries(actions)) {
    byId(id).addEventListener("click", () => {
      act();
      paint();
    });
  }
  const moved = (at) => {
    pointer = at;
    paint();
  };
  followPointers(canvas, camera, moved, point);
  dialog.addEventListener("keydown", pressed);
  dialog.addEventListener("close", () => {
    if (dialog.open) return; // the event comes late, and another face may be open by then
    open = null;
    closeUps.clear();
  });
  addEventListener("resize", paint);
}
