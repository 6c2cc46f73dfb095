// The files to give to others: the whole kit in one PDF, for each language, paper and ink.
import { element } from "../shell/index.js";
import { factsForm } from "./facts.js";
import { fileLine, isOutdated, note, refill, runner, troubleOf } from "./job.js";

const WHAT = "For a contest or a friend: the whole game in one PDF, with a cover and a page that says what to print. You get A4 and Letter, in colour and in low ink, and a ZIP of them all.";

// `send(path, body)` starts or cancels a job, and `edit(path, body)` changes the game.
export function publishBox(send, edit) {
  let [game, facts] = [null, null];
  const form = element("div");
  // These stand below the button, which would otherwise move in the middle of a click.
  const refusals = Object.assign(element("div", "stack"), { role: "alert" });
  const outcome = Object.assign(element("div", "stack"), { role: "status" });
  const files = element("div", "stack");
  const run = runner("Make the download", start, () => send("cancel", { kind: "publish" }));

  async function start() {
    if (await facts.saveAll()) await send("publish", { game: game.id });
  }

  function fields() {
    refusals.replaceChildren();
    facts = factsForm(game.id, edit, (texts) => refusals.replaceChildren(...texts.map((text) => note(text, "error"))));
    return [facts.element];
  }

  function outcomeOf(job) {
    const isOld = job?.state === "done" && isOutdated(job);
    return [...(isOld ? [note("You have edited the game since. Make the download again before you share it.", "warning")] : []), ...troubleOf(job, "No download was made.")];
  }

  function fileList() {
    if (!game.published.length) return [];
    const lines = game.published.map((file) => fileLine(game, file, { route: "published" }));
    return [element("ul", "finish-files", ...lines), element("p", "muted", `The files are also in the game's folder, under output/${game.id}/pnp.`)];
  }

  return {
    element: element("section", "box stack", element("h2", "", "Publish"), element("p", "", WHAT), form, run.element, refusals, outcome, files),
    show(latest, job) {
      game = latest;
      const own = job?.request.game === game.id && job.state !== "running" ? job : null;
      run.show(job);
      refill(form, [game.id], fields);
      facts.show(game.facts);
      refill(outcome, [own?.started, own && isOutdated(own)], () => outcomeOf(own));
      refill(files, [game.id, game.published, game.lastEdit], fileList);
    },
  };
}
