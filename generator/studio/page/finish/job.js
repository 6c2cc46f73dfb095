// What the jobs share: progress, a way to cancel, and what went wrong.
import { api, button, element, goTo, state } from "../shell/index.js";

const MOST_PROBLEMS = 50;

export const note = (text, kind = "") => element("p", `note ${kind}`, text);
export const isOutdated = (job) => job.request.revision !== state().revision;

// A link to a file of the output, which says if the game is newer than the file.
export function fileLine(game, { name, made }, { label = name, summary = "", route = "file" }) {
  const href = api.url(`finish/${route}/${encodeURIComponent(game.id)}/${encodeURIComponent(name)}`, { language: game.language || null });
  const link = Object.assign(element("a", "finish-file", label), { href, target: "_blank", rel: "noopener" });
  const time = new Date(made * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const age = made < game.lastEdit ? element("span", "finish-old", `Made ${time}, before your latest edit`) : element("span", "muted", `Made ${time}`);
  return element("li", "", link, ...(summary ? [element("span", "muted", summary)] : []), age);
}

// A button that starts a job, and in its place the job's progress while it runs.
export function runner(label, start, cancel) {
  const go = button(label, start, { kind: "primary" });
  const stop = button("Cancel", cancel);
  const [task, bar] = [element("span", "muted"), Object.assign(element("progress"), { ariaLabel: "Progress" })];
  const running = element("div", "row", element("div", "spacer finish-progress", task, bar), stop);
  return {
    element: element("div", "", go, running),
    button: go,
    show(job) {
      const isRunning = job?.state === "running";
      const hadFocus = [go, stop].includes(document.activeElement);
      [go.hidden, running.hidden] = [isRunning, !isRunning];
      if (hadFocus) (isRunning ? stop : go).focus();
      const { task: doing = "Starting", done = 0, total = 0 } = job?.progress ?? {};
      task.textContent = done < total ? `${doing}: ${done.toLocaleString()} of ${total.toLocaleString()}` : job?.progress ? "Working…" : "Starting…";
      if (done < total) bar.value = done / total;
      else bar.removeAttribute("value");
    },
  };
}

function problemNote(problem) {
  const made = element("div", `note ${problem.severity} row`, element("span", "spacer", element("strong", "", problem.place), `\n${problem.message}`));
  const tab = problem.file.endsWith(".svg") ? "layout" : "cards";
  // Rules and rulebooks have no tab: their file and line say where to look.
  if (tab === "layout" || problem.subject.length > 1) made.append(button("Go to it", () => void goTo(tab, { problem })));
  return made;
}

// `failure` says what came of a job that failed.
export function troubleOf(job, failure) {
  if (job?.state === "cancelled") return [note("Cancelled.")];
  const problems = job?.problems ?? [];
  return [
    ...(job?.state === "failed" ? [element("strong", "", failure)] : []),
    ...(job?.error ? [note(job.error, "error")] : []),
    ...problems.slice(0, MOST_PROBLEMS).map(problemNote),
    ...(problems.length > MOST_PROBLEMS ? [note(`… and ${problems.length - MOST_PROBLEMS} more.`)] : []),
  ];
}

// Fills the box only if what it shows has changed, so that the focus stays where it is.
export function refill(box, shown, content) {
  const key = JSON.stringify(shown);
  if (box.dataset.shown !== key) box.replaceChildren(...content());
  box.dataset.shown = key;
}
