// Asks before a change reaches more than the user meant.
import { api } from "./api.js";
import { element } from "./dom.js";
import { ask } from "./widgets.js";

/** Posts a change. If its value is shared, asks first. Gives null if the user says no. */
export async function sendAsking(path, values) {
  const answer = await api.post(path, values, { quiet: true });
  if (!answer.shared) return answer;
  const scope = await askForScope(answer.shared);
  return scope && api.post(path, { ...values, scope }, { quiet: true });
}

async function askForScope({ text, can_be_own: canBeOwn }) {
  const body = element("div", "stack", element("p", "", text));
  const option = (value, label) => {
    const radio = Object.assign(element("input"), { type: "radio", name: "scope", value, checked: value === "one" });
    return element("label", "row", radio, label);
  };
  if (canBeOwn) body.append(option("one", "Change only this one"), option("all", "Change them all"));
  const confirm = canBeOwn ? "Change" : "Change them all";
  if (!(await ask({ title: "This is shared", body, confirm, interrupts: true }))) return null;
  return body.querySelector(":checked")?.value ?? "all";
}
