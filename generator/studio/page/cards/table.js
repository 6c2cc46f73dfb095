// One deck's list as it is on disk, with the edits that are not yet there laid over it.
//
// A row is the same object for as long as its card exists. Requests go one at a time, and a row's
// number is looked up only when its request leaves.

import { api, sendAsking } from "../shell/index.js";
import { matchRows } from "./matching.js";
import { askToReplace } from "./questions.js";

const QUIET = { quiet: true };
const STALE = 409;

const newRow = () => ({ label: "New card", cells: [], inherited: {}, makes: 1, in_deck: true, unsaved: new Map(), changedIn: new Map() });

export class Table {
  columns = [];
  /** The rows on disk, then those being added, then an empty one to type in. */
  rows = [];
  about = null;
  /** Edits that could not be saved, as {edits, message}. They stay until retried or discarded. */
  failures = [];
  /** Counts the readings from disk. A row's `changedIn` has the one that last changed each cell. */
  reading = 0;
  #saved = [];
  #added = [];
  #empty = newRow();
  #queue = Promise.resolve();
  #waiting = 0;
  #failed = 0;
  #isReloading = false;

  constructor(game, deck, onChange) {
    Object.assign(this, { game, deck, onChange });
  }

  get readOnly() {
    return this.about?.read_only ?? "";
  }

  get isSaving() {
    return this.#waiting > 0;
  }

  get hasUnsaved() {
    return this.isSaving || this.failures.length > 0;
  }

  get cardCount() {
    return this.#saved.length + this.#added.length;
  }

  savedText(row, name) {
    return row.cells[this.columns.findIndex((column) => column.name === name)] ?? "";
  }

  text(row, name) {
    return row.unsaved.get(name)?.text ?? this.savedText(row, name);
  }

  /** What the user would call a cell. */
  describe({ row, name }) {
    return `${this.columns.find((column) => column.name === name)?.heading ?? name} of ${row.label}`;
  }

  /** The row at this index. Past the end, rows are added up to it. */
  rowAt(index) {
    while (index >= this.cardCount) {
      this.rows[this.cardCount] = this.#empty;
      this.#added.push(this.#empty);
      this.#empty = newRow();
    }
    return this.rows[index];
  }

  /** Runs a task once all earlier ones are done. */
  inTurn(task) {
    const done = this.#queue.then(task);
    this.#queue = done.catch(() => {});
    return done;
  }

  reload() {
    if (this.#isReloading) return this.#queue;
    this.#isReloading = true;
    return this.inTurn(() => {
      this.#isReloading = false;
      return this.#read();
    });
  }

  /** Saves cells, given as {row, name, text}, as one step. `since` is the reading that the user saw. */
  set(cells, merge = "") {
    const edits = cells.filter(({ row, name, text }) => text !== this.text(row, name) || row.unsaved.get(name)?.hasFailed);
    for (const edit of edits) {
      if (edit.row === this.#empty) this.rowAt(this.cardCount);
      edit.since ??= this.reading;
      edit.row.unsaved.set(edit.name, edit);
    }
    this.#tidy();
    if (!edits.length) return this.#queue;
    this.#waiting += 1;
    return this.inTurn(async () => {
      try {
        await this.#save(edits, merge);
        this.#forget(edits);
      } catch (error) {
        for (const edit of edits) edit.hasFailed = true;
        this.failures.push({ edits, message: error.message, number: (this.#failed += 1) });
      }
      this.#waiting -= 1;
      this.#tidy();
    });
  }

  retry(failure) {
    this.failures = this.failures.filter((one) => one !== failure);
    this.set(failure.edits.filter(isCurrent).map(({ row, name, text, since }) => ({ row, name, text, since })));
  }

  discard(failure) {
    this.#forget(failure.edits);
    this.#tidy();
  }

  /** Any other change. `values` may have `rows`. Gives the answer, or null if the user said no. */
  change(path, { rows, ...values }) {
    return this.inTurn(async () => {
      const indexes = rows?.map((row) => this.#saved.indexOf(row)).filter((index) => index >= 0);
      try {
        const answer = await this.#post(path, { ...values, rows: indexes });
        if (answer) this.#takeOwn(answer.table, this.#saved);
        return answer;
      } catch (error) {
        if (error.status === STALE) await this.#read();
        throw error;
      }
    });
  }

  #post(path, values) {
    return sendAsking(path, { game: this.game, deck: this.deck, seen: this.about.versions, ...values });
  }

  async #save(edits, merge, tries = 3) {
    const indexes = new Map(this.#saved.map((row, index) => [row, index]));
    const added = new Set(this.#added);
    for (const { row, name, text } of edits) {
      const isGone = !indexes.has(row) && !added.has(row);
      if (isGone || !this.columns.some((column) => column.name === name)) {
        throw new Error(`Its ${isGone ? "card" : "column"} is no longer in the list. You typed: ${text}`);
      }
      if (!indexes.has(row)) indexes.set(row, indexes.size);
    }
    const clashes = edits.filter(({ row, name, text, since }) => row.changedIn.get(name) > since && this.savedText(row, name) !== text);
    if (clashes.length) {
      if (!(await askToReplace(this, clashes))) {
        const rest = edits.filter((edit) => !clashes.includes(edit));
        return rest.length ? this.#save(rest, merge, tries) : undefined;
      }
      for (const edit of clashes) edit.since = this.reading;
    }
    const cells = edits.map(({ row, name, text }) => [indexes.get(row), name, text]);
    try {
      const answer = await this.#post("cards/set", { cells, merge, what: edits.length === 1 ? this.describe(edits[0]) : null });
      if (answer) this.#takeOwn(answer.table, [...indexes.keys()]);
    } catch (error) {
      if (error.status !== STALE || tries === 1) throw error;
      await this.#read();
      await this.#save(edits, merge, tries - 1);
    }
  }

  async #read() {
    const about = await api.get("cards/table", { game: this.game, deck: this.deck }, QUIET);
    // A file that is broken for a moment must not cost the cursor, or what is being typed, its row.
    if (this.columns.length && !about.columns.length) throw new Error(about.read_only);
    const known = matchRows(about.game === this.game && about.deck === this.deck ? this.#saved : [], about.rows);
    this.reading += 1;
    known.forEach((row, index) => {
      about.columns.forEach(({ name }, column) => {
        if (this.savedText(row, name) !== about.rows[index].cells[column]) row.changedIn.set(name, this.reading);
      });
    });
    this.#take(about, known);
  }

  /** Takes the list as our own change left it. If there are as many rows, they are still `rows`. */
  #takeOwn(about, rows) {
    const sent = new Set(rows);
    this.#added = this.#added.filter((row) => !sent.has(row));
    this.#take(about, about.rows.length === rows.length ? rows : matchRows(rows, about.rows));
  }

  #take(about, known = matchRows(this.#saved, about.rows)) {
    this.#saved = about.rows.map((row, index) => Object.assign(known[index] ?? newRow(), row));
    Object.assign(this, { about, columns: about.columns, game: about.game, deck: about.deck });
    this.#tidy();
  }

  #forget(edits) {
    for (const edit of edits.filter(isCurrent)) edit.row.unsaved.delete(edit.name);
  }

  #tidy() {
    this.failures = this.failures.filter((failure) => failure.edits.some(isCurrent));
    this.#added = this.#added.filter((row) => row.unsaved.size);
    this.rows = [...this.#saved, ...this.#added, ...(this.readOnly ? [] : [this.#empty])];
    this.onChange(this);
  }
}

const isCurrent = (edit) => edit.row.unsaved.get(edit.name) === edit;
