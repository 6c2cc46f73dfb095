// Follows the server, and joins the parts in scripts/ to the controls.
import { entriesOf } from "./scripts/bookmarks.js";
import { byId } from "./scripts/dom.js";
import { drawGallery, forgetPictures, subjectOf } from "./scripts/gallery.js";
import { currentPlace, keepingPlace, startPlace } from "./scripts/place.js";
import { say, showProblems } from "./scripts/problems.js";
import { currentView, openViewer, showNote, startViewer, updateViewer } from "./scripts/viewer.js";

const STORAGE_KEY = "cardmill-preview";
const TOOLS = { filter: "value", zoom: "value", backs: "checked", trim: "checked", safe: "checked" };

let state = { version: -1, games: [], problems: [] };

function update(latest) {
  const facesOf = (games) => entriesOf(games).flatMap(({ card }) => [card.front, card.back]);
  const before = new Set(facesOf(state.games));
  const fresh = new Set(before.size ? facesOf(latest.games).filter((one) => !before.has(one)) : []);
  const entries = entriesOf(latest.games);
  state = latest;
  keepingPlace(() => {
    drawGallery(state.games, fresh);
    showProblems(state);
  }, entries);
  updateViewer(entries);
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
      showNote();
      after = "";
      forgetPictures(); // one that failed in the meantime has to be asked for again
      await new Promise((resume) => setTimeout(resume, 1000));
    }
  }
}

function remember() {
  const tools = Object.fromEntries(Object.entries(TOOLS).map(([id, property]) => [id, byId(id)[property]]));
  sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ tools, place: currentPlace(), view: currentView() }));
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

const { tools = {}, place, view } = recall();
for (const [id, value] of Object.entries(tools)) byId(id)[TOOLS[id]] = value;
applyTools();
startPlace(place);
startViewer(view);
byId("filter").addEventListener("input", () => keepingPlace(() => drawGallery(state.games)));
byId("tools").addEventListener("input", () => keepingPlace(applyTools));
for (const name of ["click", "keydown"]) byId("games").addEventListener(name, openFace);
addEventListener("pagehide", remember);
document.addEventListener("visibilitychange", remember); // a phone may drop a hidden tab with no more notice
follow();
