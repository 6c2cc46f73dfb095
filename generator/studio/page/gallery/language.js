// The gallery's choice of language. The other tabs edit a game as it is written, so it ends with them.
import { byId, languageName } from "../shell/dom.js";
import { wantLanguage } from "../shell/state.js";

let chosen = null;

export const currentLanguage = () => chosen;
export const askForLanguage = (isShown) => wantLanguage(isShown ? chosen : null);

export function startLanguage(remembered) {
  chosen = remembered ?? null;
  byId("language").addEventListener("change", () => {
    chosen = byId("language").value;
    askForLanguage(true);
  });
}

export function showLanguages({ games, busy }) {
  const translated = games.filter(({ languages }) => languages.length > 1);
  const codes = [...new Set(translated.flatMap(({ languages }) => languages))];
  const select = byId("language");
  byId("language-tool").hidden = !codes.length;
  if (String(codes) !== String([...select.options].map(({ value }) => value))) {
    select.replaceChildren(...codes.map((code) => new Option(languageName(code), code)));
  }
  // Another window may have asked for another language, so this says what is drawn.
  const drawn = translated.find(({ language, languages }) => language !== languages[0]) ?? translated[0];
  if (drawn && !busy) select.value = translated.some(({ language }) => language === chosen) ? chosen : drawn.language;
}
