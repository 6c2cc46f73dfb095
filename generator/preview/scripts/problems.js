// The status line, and the errors and warnings under it.
import { byId, counted, element } from "./dom.js";

const MOST_PROBLEMS = 200;

export function say(text, isError) {
  byId("status").textContent = text;
  byId("status").className = isError ? "error" : "";
}

export function showProblems(state) {
  const errors = state.problems.filter((problem) => problem.severity === "error");
  const warnings = state.problems.filter((problem) => problem.severity !== "error");
  const lines = [...errors, ...warnings].slice(0, MOST_PROBLEMS).map((p) => element("p", p.severity, p.text));
  const more = state.problems.length - lines.length;
  if (more) lines.push(element("p", "", `… and ${more} more.`));
  byId("problems").replaceChildren(...lines);
  byId("problems").hidden = !lines.length;
  const fine = warnings.length ? `Up to date, with ${counted(warnings.length, "warning")}` : "Up to date";
  const kept = state.stale ? "These are the last good cards." : "Some cards may be missing.";
  say(errors.length ? `${counted(errors.length, "error")}. ${kept}` : fine, errors.length);
}
