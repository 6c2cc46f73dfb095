// What the Cards part asks before it saves.

import { ask, counted, element } from "../shell/index.js";

const MOST_CLASHES = 5;

/** Asks whether edits should replace what was saved in their cells elsewhere. */
export function askToReplace(table, edits) {
  const lines = edits.slice(0, MOST_CLASHES).map((edit) =>
    element("p", "", `${table.describe(edit)} is now “${table.savedText(edit.row, edit.name)}”. You typed “${edit.text}”.`),
  );
  const title = `${counted(edits.length, "cell")} changed in another program`;
  return ask({ title, body: element("div", "stack", ...lines), confirm: "Use mine", cancel: "Keep theirs", danger: true, interrupts: true });
}

/** Shows a form until `save` succeeds or the user gives up. A refusal keeps what was typed. */
export async function askUntilSaved({ title, confirm, fields }, save) {
  const refusal = Object.assign(element("p", "note error"), { hidden: true, role: "alert" });
  const body = element("div", "stack cards-form", refusal, ...fields);
  while (await ask({ title, body, confirm })) {
    try {
      return await save();
    } catch (error) {
      Object.assign(refusal, { hidden: false, textContent: error.message });
    }
  }
  return null;
}
