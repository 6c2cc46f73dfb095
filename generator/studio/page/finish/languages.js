// The form that adds a language to a game.
import { askText, button, choice, element, field, languageName } from "../shell/index.js";

const ANOTHER = "another";
const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];

// Each two-letter code that the browser has a name for, less the old ones, like "iw" for "he".
function namedLanguages() {
  const codes = LETTERS.flatMap((first) => LETTERS.map((second) => first + second));
  const named = codes.filter((code) => Intl.getCanonicalLocales(code)[0] === code).map((code) => [code, languageName(code)]);
  return named.filter(([code, name]) => name !== code).sort(([, one], [, other]) => one.localeCompare(other));
}

function languageChoice(options) {
  const list = choice([["", "Choose…"], ...options, [ANOTHER, "Another…"]], "", async (value) => {
    if (value !== ANOTHER) return;
    const code = await askText({ title: "Another language", label: "Its code", hint: "Like pt-BR for Brazilian Portuguese" });
    if (code) list.add(new Option(code, code), 1);
    list.value = code ?? "";
  });
  return list;
}

// `add(values)` saves the language.
export function languageForm(listed, add) {
  const options = namedLanguages().filter(([code]) => !listed.includes(code));
  const [own, other] = [languageChoice(options), languageChoice(options)];
  const fields = [...(listed.length ? [] : [field("The game is written in", own)]), field("Translate it into", other)];
  const confirm = button("Add", () => add({ written_in: own.value, code: other.value }));
  return [element("summary", "", "Add a language"), element("div", "finish-fields finish-language", ...fields, confirm)];
}
