// The gallery, which is all of the preview: joins its parts to the state and the controls.
import { byId } from "../shell/dom.js";
import { onConnection, onState, state, want } from "../shell/state.js";
import { addressOf, entriesOf } from "./bookmarks.js";
import { drawGallery, entriesInView, forgetPictures, subjectOf } from "./gallery.js";
import { askForLanguage, currentLanguage, showLanguages, startLanguage } from "./language.js";
import { currentPlace, goBack, keepingPlace, startPlace } from "./place.js";
import { currentView, openViewer, showNote, startViewer, updateViewer } from "./viewer.js";

const STORAGE_KEY = "cardmill-preview";
const TOOLS = { filter: "value", zoom: "value", backs: "checked", trim: "checked", safe: "checked" };

let entries = [];
let isShown = false;

// A card that is drawn for the first time has not changed, so it does not glow.
function freshFaces(latest) {
  if (!entries.length || entries.some(({ card }) => !card.front)) return new Set();
  const before = new Set(entries.flatMap(({ card }) => [card.front, card.back]));
  return new Set(latest.flatMap(({ card }) => [card.front, card.back]).filter((one) => one && !before.has(one)));
}

function update() {
  if (!isShown) return;
  showLanguages(state());
  const latest = entriesOf(state().games);
  keepingPlace(() => drawGallery(state(), freshFaces(latest)), latest);
  entries = latest;
  if (entries.length || !state().busy) updateViewer(entries);
  askForView();
}

function askForView() {
  want(isShown ? entriesInView().map(addressOf) : [], "gallery");
}

function applyTools() {
  for (const name of ["backs", "trim", "safe"]) byId("games").classList.toggle(name, byId(name).checked);
  byId("games").style.setProperty("--mm", `${byId("zoom").value}px`);
}

function remember() {
  const tools = Object.fromEntries(Object.entries(TOOLS).map(([id, property]) => [id, byId(id)[property]]));
  sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ tools, place: currentPlace(), view: currentView(), language: currentLanguage() }));
}

function recall() {
  try {
    return JSON.parse(sessionStorage.getItem(STORAGE_KEY)) ?? {};
  } catch {
    return {}; // a browser that blocks cookies blocks this too
  }
}

function openFace(event) {
  const subject = subjectOf(event.target);
  if (!subject || (event.type === "keydown" && !["Enter", " "].includes(event.key))) return;
  event.preventDefault();
  openViewer(subject);
}

function setShown(shown) {
  isShown = shown;
  byId("tools").hidden = !shown;
  askForLanguage(shown);
  if (!shown) return askForView();
  goBack();
  update();
}

export function mount() {
  const { tools = {}, place, view, language } = recall();
  for (const [id, value] of Object.entries(tools)) byId(id)[TOOLS[id]] = value;
  applyTools();
  startPlace(place);
  startViewer(view);
  startLanguage(language);
  byId("filter").addEventListener("input", () => keepingPlace(() => drawGallery(state())));
  byId("tools").addEventListener("input", () => {
    keepingPlace(applyTools);
    askForView();
  });
  for (const name of ["click", "keydown"]) byId("games").addEventListener(name, openFace);
  for (const name of ["scroll", "resize"]) addEventListener(name, askForView);
  addEventListener("pagehide", remember);
  document.addEventListener("visibilitychange", remember); // a phone may drop a hidden tab with no more notice
  onState(update);
  onConnection((isConnected) => {
    if (isConnected) forgetPictures(); // one that failed in the meantime has to be asked for again
    else showNote();
  });
  return { show: () => setShown(true), hide: () => setShown(false) };
}
