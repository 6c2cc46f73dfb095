// The form of a build, and the PDFs that it made.
import { askText, button, checkbox, choice, element, field, input, languageName } from "../shell/index.js";
import { fileLine, isOutdated, note, refill, runner, troubleOf } from "./job.js";
import { languageForm } from "./languages.js";

const ANOTHER_PAPER = "another";
// Left blank, these would be taken from the printed kit.
const MAY_BE_NONE = ["cutter", "grid", "gap", "origin"];
const STANDINGS = {
  first: "This first set counts as printed. After you edit, “Only what changed” reprints just your edits.",
  "changes marked": "The changes now count as printed.",
  "kit marked": "These PDFs now count as printed.",
  "old changes wait": "The changed sheets are older than the whole game's PDFs. Make them again before you print them.",
};

// `send(path, body)` starts or cancels a job, and `edit(path, body)` changes the game.
export function buildBox(form, send, edit) {
  let [game, values, isChanged, isTouched] = [null, {}, false, false];
  let [language, shown] = ["", []]; // blank for the game as it is written
  const languages = element("div", "finish-fields finish-language");
  let added = null; // a new language, which is chosen as soon as the game is seen to have it
  const adding = element("details");
  const nextStep = element("div");
  const gather = button("Gather the texts", () => send("translate", { game: game.id, language }), {
    title: "Adds all that the game prints to this language's file, and keeps its translations",
  });
  const usual = element("div", "finish-fields");
  const others = element("div", "finish-fields");
  const scope = element("div", "stack");
  const outcome = Object.assign(element("div", "stack"), { role: "status" });
  const files = element("div", "stack");
  const start = () => send("build", { game: game.id, language: game.language, options: sent(), players: values.players, changed: isChanged });
  const run = runner("Make the PDFs", start, () => send("cancel", { kind: "build" }));

  const sent = () => ({
    ...values,
    ...Object.fromEntries(MAY_BE_NONE.map((name) => [name, values[name].trim() || "none"])),
    corners: hasCutter() ? values.corners : "",
  });
  const isPreCut = () => [values.grid, values.origin].some((value) => !["", "none"].includes(value.trim()));
  const usualMarks = () => (hasCutter() ? "none" : isPreCut() ? "margin" : "corners");
  const hasCutter = () => Boolean(values.cutter) && values.cutter !== "none";

  async function set(name, value) {
    isTouched = true;
    const marksBefore = usualMarks();
    if (name === "paper" && value === ANOTHER_PAPER) {
      values.paper = (await askText({ title: "Another size of paper", label: "Width and height", hint: "Like 330 x 480 mm, or 13 x 19 in" })) ?? values.paper;
    } else values[name] = value;
    // Each way of cutting has its own marks.
    if (usualMarks() !== marksBefore) values.marks = made.querySelector('[name="marks"]').value = usualMarks();
    if (!["paper", "layout", "cutter"].includes(name)) return;
    showForm();
    made.querySelector(`[name="${name}"]`).focus();
  }

  function control({ name, label, hint, choices, is_switch: isSwitch }) {
    const onChange = (value) => set(name, value);
    if (isSwitch) return Object.assign(checkbox(label, values[name], onChange), { title: hint });
    if (!choices.length) return field(label, input(values[name], onChange, { name }), hint);
    const own = values[name] && !choices.some(([value]) => value === values[name]) ? [[values[name]]] : [];
    const options = [...choices, ...own, ...(name === "paper" ? [[ANOTHER_PAPER, "Another size…"]] : [])];
    const value = name === "cutter" ? values.cutter || "none" : values[name];
    return field(label, Object.assign(choice(options, value, onChange), { name }), hint);
  }

  function showForm() {
    const matters = ({ name }) => (name === "corners" ? hasCutter() : name !== "flip" || ["duplex", "separate"].includes(values.layout));
    const counts = [["", "Enough for any number"], ...game.players.map((count) => [count, `Just for ${count}`])];
    const players = Object.assign(choice(counts, values.players, (value) => set("players", value)), { disabled: isChanged });
    usual.replaceChildren(...form.filter((row) => row.is_usual && matters(row)).map(control));
    others.replaceChildren(...(game.players.length > 1 ? [field("Players", players)] : []), ...form.filter((row) => !row.is_usual && matters(row)).map(control));
  }

  // A reprint starts from the options of what is on the table, so that its cards match.
  function reset() {
    values = { ...(isChanged ? game.output.printed_options : game.output.options) };
    if (!game.players.includes(values.players)) values.players = "";
    showForm();
  }

  function languageBox() {
    if (game.languages.length < 2) return [];
    const codes = game.languages.map((code, at) => [at ? code : "", languageName(code)]);
    const onChange = (code) => {
      language = code;
      show(...shown);
    };
    return [field("Language", Object.assign(choice(codes, game.language, onChange), { name: "language" })), gather];
  }

  async function addLanguage(values) {
    const answer = await edit("language", { game: game.id, ...values });
    if (!answer) return;
    [added, adding.open] = [values.code ? answer.code : null, false];
    show(...shown);
  }

  function leadOn() {
    added = null;
    languages.querySelector("select").value = language;
    nextStep.replaceChildren(note(`Now press “Gather the texts”, to get the file in which to write the ${languageName(language)} words.`));
    gather.focus();
  }

  function scopeBox() {
    if (!game.output.printed_options) return [];
    const onChange = (checked) => {
      isChanged = checked;
      reset();
    };
    return [checkbox("Only what changed since I printed", isChanged, onChange)];
  }

  function swaps(title, cards) {
    const lines = (cards ?? []).map(([deck, name, copies]) => element("li", "", `${copies} × ${name} `, element("span", "muted", `(${deck})`)));
    return lines.length ? [element("div", "", element("strong", "", title), element("ul", "finish-swaps", ...lines))] : [];
  }

  function outcomeOf(job) {
    const trouble = troubleOf(job, job?.request.translate ? "No texts were gathered." : "No PDFs were made.");
    if (job?.state !== "done") return trouble;
    if (job.request.translate) return [...job.notes.map((text) => note(text)), ...trouble];
    const { changed, mark_printed: isMarking } = job.request.options;
    const isEmpty = !isMarking && !Object.keys(job.summaries).length && !job.take_out.length;
    return [
      ...(isOutdated(job) && !isMarking ? [note("You have edited the game since. Make the PDFs again before you print.", "warning")] : []),
      ...(isEmpty ? [note(changed ? "Nothing has changed since you printed." : "There is nothing to print: every count is 0.")] : []),
      ...job.standings.filter((one) => STANDINGS[one]).map((one) => note(STANDINGS[one], "ok")),
      ...trouble,
      ...job.notes.map((text) => note(text)),
      ...swaps("Take out of your deck", job.take_out),
      ...swaps("Put in", job.put_in),
    ];
  }

  function fileList(title, listed, summaries, isWaiting) {
    if (!listed.length && !isWaiting) return [];
    const lines = listed.map((file) => fileLine(game, file, { summary: summaries?.[file.name] }));
    const printed = button("I have printed these", () => send("printed", { game: game.id, language: game.language }));
    const mark = element("div", "row", printed, element("small", "muted", "The next reprint then starts from here."));
    return [element("h3", "", title), element("ul", "finish-files", ...lines), ...(isWaiting ? [mark] : [])];
  }

  function filesOf(job) {
    const { kit, changed, changes_wait: changesWait, kit_waits: kitWaits } = game.output;
    const lists = [...fileList("What changed", changed, job?.summaries, changesWait), ...fileList("The whole game", kit, job?.summaries, kitWaits && !changesWait)];
    return lists.length ? [...lists, element("p", "muted", "Print at actual size (100%), not “fit to page”. The files are also in the game's folder, under output.")] : [];
  }

  // Each language has its own files and its own record of what is printed.
  function show(latest, job) {
    shown = [latest, job];
    if (latest.translated_output[added]) language = added;
    if (!latest.translated_output[language]) language = "";
    const isAnother = latest.id !== game?.id || language !== game.language;
    const before = JSON.stringify([game?.players, game?.output.options]);
    game = { ...latest, language, output: latest.translated_output[language] ?? latest.output };
    if (isAnother || job?.state === "running") nextStep.replaceChildren();
    if (isAnother || (isChanged && !game.output.printed_options)) [isChanged, isTouched] = [false, false];
    if (isAnother || (!isTouched && before !== JSON.stringify([game.players, game.output.options]))) reset();
    const own = job?.request.game === game.id && (job.request.options.language ?? "") === language && job.state !== "running" ? job : null;
    run.show(job);
    refill(languages, [game.id, game.languages], languageBox);
    [languages.hidden, gather.hidden] = [game.languages.length < 2, !language];
    refill(adding, [game.id, game.languages], () => languageForm(game.languages, addLanguage));
    if (language === added) leadOn();
    refill(scope, [game.id, language, Boolean(game.output.printed_options)], scopeBox);
    refill(outcome, [own?.started, own && isOutdated(own)], () => outcomeOf(own));
    refill(files, [game.id, language, game.output, game.lastEdit, own?.started], () => filesOf(own));
  }

  const more = element("details", "", element("summary", "", "More options"), others);
  const made = element("section", "box stack", element("h2", "", "Print"), languages, nextStep, scope, usual, more, adding, run.element, outcome, files);
  return { element: made, show };
}
