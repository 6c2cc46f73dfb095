// The files to give to others: the whole kit in one PDF, for each language, paper and ink.
import { element } from "../shell/index.js";
import { fileLine, isOutdated, note, refill, runner, troubleOf } from "./job.js";

const WHAT = "For a contest or a friend: the whole game in one PDF, with a cover and a page that says what to print. You get A4 and Letter, in colour and in low ink, and a ZIP of them all.";

export function publishBox(send) {
  let game = null;
  const hint = element("div");
  const outcome = Object.assign(element("div", "stack"), { role: "status" });
  const files = element("div", "stack");
  const run = runner("Make the download", () => send("publish", { game: game.id }), () => send("cancel", { kind: "publish" }));

  function howToSign() {
    if (game.has_about) return [];
    const line = element("code", "", "about: {author: Your name, version: 1.0, minutes: 30}");
    return [element("p", "muted", "To put your name and a version on it, add a line like ", line, " to cards.yaml, under the game's title and with the same indent.")];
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
    element: element("section", "box stack", element("h2", "", "Publish"), element("p", "", WHAT), hint, run.element, outcome, files),
    show(latest, job) {
      game = latest;
      const own = job?.request.game === game.id && job.state !== "running" ? job : null;
      run.show(job);
      refill(hint, [game.has_about], howToSign);
      refill(outcome, [own?.started, own && isOutdated(own)], () => outcomeOf(own));
      refill(files, [game.id, game.published, game.lastEdit], fileList);
    },
  };
}
