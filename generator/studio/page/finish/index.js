// Finish: makes the PDFs and the download, and runs playtests. Jobs live in the server, so a reload loses none.
import { api, choice, element, emptyState, field, onState, selection, sendAsking } from "../shell/index.js";
import { buildBox } from "./build.js";
import { refill } from "./job.js";
import { playtestBox } from "./playtest.js";
import { publishBox } from "./publish.js";

const POLL_MILLISECONDS = 300;

export async function mount(panel) {
  let about = await api.get("finish/about");
  let [jobs, gameId, revision, isShown, timer, asked] = [{}, selection()?.game, null, false, null, 0];
  const boxes = { build: buildBox(about.form, send, edit), playtest: playtestBox(about.bots, send), publish: publishBox(send, edit) };
  const picker = element("div", "row");
  const columns = element("div", "finish-columns", boxes.build.element, boxes.playtest.element, boxes.publish.element);
  const empty = emptyState("There is no game to finish yet", "Mend the errors in the list below first.");

  async function send(path, body, post = api.post) {
    const answer = await post(`finish/${path}`, body);
    await refresh();
    return answer;
  }

  function edit(path, body) {
    return send(path, body, sendAsking);
  }

  // A job's files are asked for after the job, so that an ended one never shows without them.
  async function refresh({ onlyJobs = false } = {}) {
    const mine = ++asked;
    clearTimeout(timer);
    const latest = await api.get("finish/jobs", {}, { quiet: true });
    const hasEnded = Object.keys(latest).some((kind) => latest[kind].state !== jobs[kind]?.state);
    const now = onlyJobs && !hasEnded ? about : await api.get("finish/about", {}, { quiet: true });
    if (mine !== asked) return;
    [jobs, about] = [latest, now];
    show();
    const isRunning = Object.values(jobs).some((job) => job.state === "running");
    if (isRunning && isShown) timer = setTimeout(() => refresh({ onlyJobs: true }).catch(() => {}), POLL_MILLISECONDS);
  }

  function show() {
    const game = about.games.find((one) => one.id === gameId) ?? about.games[0];
    [empty.hidden, columns.hidden, picker.hidden] = [Boolean(game), !game, about.games.length < 2];
    if (!game) return;
    const titles = about.games.map((one) => [one.id, one.title]);
    refill(picker, titles, () => [field("Game", choice(titles, game.id, turnTo))]);
    for (const [kind, box] of Object.entries(boxes)) box.show({ ...game, lastEdit: about.last_edit }, jobs[kind]);
  }

  function turnTo(id) {
    gameId = id;
    show();
  }

  await refresh();
  panel.append(element("div", "page stack finish-page", picker, columns, empty));
  onState((now) => {
    if (isShown && now.revision !== revision) refresh();
    revision = now.revision;
  });
  return {
    show() {
      isShown = true;
      return refresh();
    },
    hide: () => (isShown = false),
  };
}
