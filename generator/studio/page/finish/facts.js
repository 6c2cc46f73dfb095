// The facts on a game's cover. Each is saved when its box is left.
import { api, ask, button, element, field } from "../shell/index.js";

const BOXES = [
  { name: "author", label: "Author" },
  { name: "version", label: "Version", hint: "It prints on every sheet." },
  { name: "minutes", label: "Minutes", hint: "Like 30, or 20-30." },
  { name: "age", label: "Age", hint: "The youngest, like 10." },
  { name: "credits", label: "Credits", hint: "Thanks, sources and licences, a line for each.", tag: "textarea" },
];

// `edit(path, body)` saves a change, and `onRefusals` hears why any box is not saved.
export function factsForm(game, edit, onRefusals) {
  const save = (name, text, others) => edit("fact", { game, name, text, ...others });
  const boxes = BOXES.map((about) => factBox(about, save, () => onRefusals(refusals())));
  const refusals = () => boxes.map((box) => box.refusal()).filter(Boolean);
  const parts = [...boxes, pictureBox(save)];
  return {
    element: element("div", "finish-fields finish-facts", ...parts.map((part) => part.element)),
    show: (facts) => parts.forEach((part) => part.show(facts)),
    // Whether all that was typed is now in the file.
    async saveAll() {
      for (const box of boxes) await box.save();
      return !refusals().length;
    },
  };
}

function factBox({ name, label, hint, tag = "input" }, saveFact, onAnswer) {
  const control = Object.assign(element(tag), { name });
  let [saved, shown, refusal, saving] = ["", "", "", Promise.resolve()];

  // A box drops some characters, so what is `shown` may differ from what is `saved`.
  function put(text) {
    if (control.value !== text) control.value = text;
    [saved, shown] = [text, control.value];
  }

  async function send() {
    const typed = control.value;
    if (typed === shown) return;
    let answer = await saveFact(name, typed, { was: saved });
    while (answer && "theirs" in answer) {
      saved = answer.theirs;
      answer = (await replacesTheirs(label, saved, typed)) && (await saveFact(name, typed, { was: saved }));
    }
    const text = answer ? answer.text : saved;
    if (control.value === typed) put(text);
    else saved = shown = text; // the typing has gone on
  }

  function report(text) {
    refusal = text;
    control.ariaInvalid = text ? "true" : null;
    onAnswer();
  }

  const save = () => (saving = saving.then(send).then(() => report(""), (error) => report(`${label}: ${error.message}`)));
  control.addEventListener("change", save);
  return {
    element: field(label, control, hint),
    save,
    refusal: () => refusal,
    show: (facts) => control.value === shown && put(facts[name]),
  };
}

function replacesTheirs(label, theirs, typed) {
  const body = `It is now “${theirs}”. You typed “${typed}”.`;
  return ask({ title: `${label} changed in another program`, body, confirm: "Use mine", cancel: "Keep theirs", danger: true, interrupts: true });
}

function pictureBox(saveFact) {
  const fileName = element("span", "muted");
  const remove = button("Remove", () => saveFact("picture", ""));

  function choose() {
    const chooser = Object.assign(element("input"), { type: "file", accept: "image/*" });
    chooser.addEventListener("change", async () => {
      const [file] = chooser.files;
      const merge = `cover ${Date.now()}`;
      const { name } = await api.upload("cards/art", file, { name: file.name, merge });
      await saveFact("picture", name, { merge });
    });
    chooser.click();
  }

  return {
    element: element("div", "row", button("Cover picture…", choose), fileName, remove),
    show({ picture }) {
      fileName.textContent = picture || "With none, the cover shows your cards.";
      remove.hidden = !picture;
    },
  };
}
