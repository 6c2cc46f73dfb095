// All that the parts of the studio share.
export { ApiError, api } from "./api.js";
export { byId, counted, element, languageName, setChildren, sizeOf } from "./dom.js";
export { outlineImages, seenFrom } from "./outlines.js";
export { closeUpUrl, faceUrl, shapeAs } from "./pictures.js";
export { countsTable, deckPicker, liveCard } from "./selected.js";
export { sendAsking } from "./sharing.js";
export { cardAt, currentDeck, deckAt, onSelect, onState, select, selection, state, want } from "./state.js";
export { goTo } from "./tabs.js";
export { ask, askText, button, checkbox, choice, emptyState, field, input, notify } from "./widgets.js";
