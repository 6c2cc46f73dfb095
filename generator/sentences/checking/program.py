"""Checks a whole rules file against the cards, in stages, and gives the game as a typed tree."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from generator import limits
from generator.engine import Kit
from generator.model.values import BLANK, as_text
from generator.problems import Refusal, nearest, quoted, suggest
from generator.sentences.checking import whole_game
from generator.sentences.checking.boards import player_counts  # noqa: F401
from generator.sentences.checking.boards import statements as board_statements  # noqa: F401
from generator.sentences.checking.boards.declaring import (
    board_in_play,
    name_board,
    space_effects,
    stems_of_cells,
)
from generator.sentences.checking.card_fields import Design, Lexicon, designs_of
from generator.sentences.checking.dead_ends import mark_whole_moves
from generator.sentences.checking.declarations import read_trigger, read_zones
from generator.sentences.checking.definitions import name_counter, read_counter, read_definitions
from generator.sentences.checking.headings import check_headings
from generator.sentences.checking.introduced_names import add_introduced_names
from generator.sentences.checking.near_misses import check_names, check_spellings
from generator.sentences.checking.outcome import read_outcome
from generator.sentences.checking.prompts import write_prompts
from generator.sentences.checking.scope import Declarations, Scope
from generator.sentences.checking.scratch import scratch_counters
from generator.sentences.checking.shortfalls import add_guards
from generator.sentences.checking.statements.passages import read_passage
from generator.sentences.reading.lines import Passage, uncommented
from generator.sentences.reading.names import LONGEST_NAME, RESERVED
from generator.sentences.reading.problems import Origin, SentenceProblems
from generator.sentences.reading.rules_file import RulesFile
from generator.sentences.reading.words import Key, key_of, number_of, phrase_in, stems_of
from generator.sentences.tree import nodes, ops
from generator.sentences.tree.board_parts import SpaceField
from generator.sentences.tree.kinds import Kind
from generator.sentences.tree.program import Program

_NAMING = ("zones", "counters", "columns", "terms")

Cells = dict[int, Passage]


def check_game(rules: RulesFile, kit: Kit, problems: SentenceProblems) -> Program | None:
    """The typed tree of a rules file, or None if there are errors."""
    game = Declarations(Lexicon(), problems, kit.players == 1, has_teams=rules.teams is not None)
    # 1. The names that the cards and settings bring, and those that the file declares.
    rules.sections = _with_good_names(rules.sections, problems)
    declared = {key_of(name) for part in _NAMING for name in rules.sections[part]}
    decks, stems = _decks_in_play(rules, kit, declared)
    starts = stems_of(*(counter.text for counter in rules.sections["counters"].values()))
    of_spaces = space_effects(board_in_play(kit, stems, starts, declared), kit, stems)
    stems += stems_of_cells(of_spaces)  # which may name another part, or a spinner
    game.board = board_in_play(kit, stems, starts, declared)
    of_spaces = space_effects(game.board, kit, stems)
    designs = designs_of(kit, decks)
    columns = _read_columns(rules.sections["columns"], designs, of_spaces, problems)
    effects = {name: cells for name, (use, cells) in columns.items() if use == "steps"}
    passages = [rules.play, *rules.sections["steps"].values(), *rules.sections["when"].values()]
    passages += [
        cell for cells in (*effects.values(), *of_spaces.values()) for cell in cells.values()
    ]
    if sum(len(text) for text in {one.text for one in passages}) > limits.RULES_CHARACTERS:
        most = f"{limits.RULES_CHARACTERS:,}"
        problems.error(Origin(1), f"the sentences are past the limit of {most} characters in all.")
        return None
    game.lexicon.add_fields(designs, skipped=columns)
    name_board(game.board, of_spaces, declared, game.lexicon)
    game.lexicon.add_settings(kit)
    check_names(designs, stems, problems)
    check_spellings(designs, game.lexicon, stems, problems)
    _name_zones(rules, kit, declared, game)
    # 2. Counters, then terms and formulas, which may use them.
    written = rules.sections["counters"].items()
    counters = [read_counter(*named, kit.players, game) for named in written]
    for counter in counters:
        name_counter(counter, game)
    counters = [kept for counter in counters for kept in counter.by_seat or [counter]]
    steps = {
        name: nodes.Routine(name, _heading_of(passage), is_step=True)
        for name, passage in rules.sections["steps"].items()
    }
    for name, step in steps.items():
        game.lexicon.names.add(name, step, "step")
    add_introduced_names(passages, declared, game.lexicon)
    formulas = {
        name: (rules.sections["columns"][name], cells)
        for name, (use, cells) in columns.items()
        if use == "formula"
    }
    read_definitions(rules.sections["terms"], formulas, game)
    # 3. The sentences.
    play = nodes.Routine("play", _heading_of(rules.play))
    words = game.lexicon
    program = Program(
        game.zones, counters, play, game.routines, words.spellings, words.traits, game.board
    )
    unread = [(play, rules.play), *((steps[name], rules.sections["steps"][name]) for name in steps)]
    unread += _name_effects(effects, rules.sections["columns"], program, game)
    unread += _name_space_effects(of_spaces, game)
    unread += _read_triggers(rules.sections["when"], program, problems)
    _read_routines(unread, program, game)
    # 4. Who wins, and what shows only in the whole.
    read_outcome(rules, program, game)
    if problems.has_errors:
        return None
    needs = whole_game.pronouns_needed(program)
    add_guards(program, needs)
    mark_whole_moves(program)
    program.scratch = scratch_counters(program)
    whole_game.check_pronouns(program, needs, problems)
    whole_game.check_statements(program, problems)
    if not game.is_solo:
        check_headings(program, needs, problems)
    for routine in program.routines:
        if routine.origin in problems.excused:
            routine.body = []
    return None if problems.has_errors else program


def _decks_in_play(rules: RulesFile, kit: Kit, declared: set[Key]) -> tuple[set[str], str]:
    """The decks that a zone starts with or a sentence names, and the stems of all the rules."""
    starts = stems_of(*(zone.text for zone in rules.sections["zones"].values()))
    passages = [rules.play, *rules.score.values(), *filter(None, [rules.winner])]
    passages += [one for section in rules.sections.values() for one in section.values()]
    stems = stems_of(*(line for one in passages for line in uncommented(one)))
    columns = set(map(key_of, rules.sections["columns"]))
    decks: set[str] = set()
    while found := [
        deck
        for deck in kit.deck_ids
        if deck not in decks and phrase_in(deck, starts if key_of(deck) in declared else stems)
    ]:
        decks.update(found)
        for deck in found:
            fields = [field for field in kit.fields(deck) if key_of(field) in columns]
            cells = (as_text(card[field]) for card in kit.designs(deck) for field in fields)
            stems += stems_of(*dict.fromkeys(cells))
    return decks, stems


def _heading_of(passage: Passage) -> Origin:
    """The line of a passage's own name."""
    line = passage.origin.line
    return Origin(line - 1) if passage.by_line and line else passage.origin


def _with_good_names(
    sections: Mapping[str, Mapping[str, Passage]], problems: SentenceProblems
) -> dict[str, dict[str, Passage]]:
    good: dict[str, dict[str, Passage]] = {section: {} for section in sections}
    taken: dict[tuple[bool, Key], str] = {}
    for section, passages in sections.items():
        for name, passage in passages.items():
            with problems.declaring(name, _heading_of(passage)):
                if section != "when":
                    _check_name(name)
                    key = (section == "steps", key_of(name))
                    if key in taken:
                        raise Refusal(
                            f"{quoted(name)} is already among the {taken[key]}. Rename one."
                        )
                    taken[key] = section
                good[section][name] = passage
    return good


def _check_name(name: str) -> None:
    key = key_of(name)
    is_a_number = len(key) == 1 and number_of(key[0]) is not None
    if not key or key in RESERVED or key == ("a",) or is_a_number:
        raise Refusal(f"{quoted(name)} is one of the language's own words. Give another name.")
    if len(name.split()) > LONGEST_NAME or len(key) > 2 * LONGEST_NAME:
        raise Refusal(f"a name has up to {LONGEST_NAME} words. Shorten {quoted(name)}.")
    if any(not stem[-1].isalnum() and stem.isascii() for stem in key):
        raise Refusal(f"a name has no punctuation. Rename {quoted(name)}.")


def _read_columns(
    written: Mapping[str, Passage],
    designs: Sequence[Design],
    of_spaces: Collection[Key],
    problems: SentenceProblems,
) -> dict[str, tuple[str, Cells]]:
    fields = dict.fromkeys(field for design in designs for field in design.fields)
    columns = {}
    for name, passage in written.items():
        with problems.declaring(name, passage.origin):
            use = {"step": "steps", "formula": "formula"}.get(" ".join(key_of(passage.text)))
            if use is None:
                raise Refusal(f'a column holds "steps" or a "formula", not {quoted(passage.text)}.')
            columns[name] = (use, dict(_cells(name, designs)))
            if key_of(name) not in (*map(key_of, fields), *of_spaces):
                problems.silence(nearest(name, fields) or name)
                raise Refusal(f"no card has a field {quoted(name)}. {suggest(name, fields)}")
    return columns


def _cells(name: str, designs: Sequence[Design]) -> Iterator[tuple[int, Passage]]:
    for design in designs:
        for field, value in design.fields.items() if design.in_play else ():
            if value != BLANK and key_of(field) == key_of(name):
                origin = Origin(card=design.card, field=field)
                yield design.card.design, Passage(as_text(value), origin)


def _name_zones(rules: RulesFile, kit: Kit, declared: set[Key], game: Declarations) -> None:
    names = game.lexicon.names
    declared = declared | set(map(key_of, kit.settings))
    for deck in kit.deck_ids:
        # Tokens are often named after their counter, which is then what the name means.
        if key_of(deck) not in declared and not names.meanings(key_of(deck), "field"):
            cards = nodes.Operation(Kind.CARDS, ops.DECK, (nodes.Constant(Kind.WORD, deck),))
            names.add(deck, cards, "cards_name")
    game.zones = read_zones(rules.sections["zones"], kit.deck_ids, game.is_solo, game.problems)
    for zone in game.zones:
        names.add(zone.name, zone, "zone", "cards_name", first=True)


def _name_effects(
    effects: Mapping[str, Cells],
    written: Mapping[str, Passage],
    program: Program,
    game: Declarations,
) -> Iterator[tuple[nodes.Routine, Passage]]:
    """Names each column of steps, and yields its routines. Cards with one text share one."""
    for name, cells in effects.items():
        column = nodes.Effects(name, written[name].origin)
        program.effects.append(column)
        game.lexicon.names.add(name, column, "column")
        by_text: dict[str, nodes.Routine] = {}
        # A mistake is told of the first card that has the text, so that should be one in this game.
        for design, cell in sorted(cells.items(), key=lambda one: one[0] in game.problems.absent):
            if cell.text not in by_text:
                by_text[cell.text] = nodes.Routine(str(cell.origin), cell.origin, is_effect=True)
                yield by_text[cell.text], cell
            routine = column.by_design[design] = by_text[cell.text]
            routine.is_shared |= str(cell.origin) != routine.name


def _name_space_effects(
    effects: Mapping[Key, Cells], game: Declarations
) -> Iterator[tuple[nodes.Routine, Passage]]:
    """As `_name_effects`, for the fields of spaces and wedges."""
    for cells in filter(None, effects.values()):
        name = next(iter(cells.values())).origin.field or ""
        numbers = dict.fromkeys(range(len(game.board.traits)), 0)
        column = nodes.SpaceEffects(SpaceField(name, Kind.NUMBER, Kind.SPACE, numbers), [])
        game.lexicon.names.add(name, column, "column")
        by_text: dict[str, int] = {}
        for printed, cell in cells.items():
            if cell.text not in by_text:
                column.routines.append(nodes.Routine(str(cell.origin), cell.origin, is_effect=True))
                game.of_spaces.add(column.routines[-1])
                by_text[cell.text] = len(column.routines)
                yield column.routines[-1], cell
            numbers[printed] = by_text[cell.text]


def _read_triggers(
    written: Mapping[str, Passage], program: Program, problems: SentenceProblems
) -> Iterator[tuple[nodes.Routine, Passage]]:
    for name, passage in written.items():
        routine = nodes.Routine(name, _heading_of(passage))
        with problems.at(routine.origin):
            program.triggers.append(read_trigger(name, routine, program.zones))
        yield routine, passage


def _read_routines(
    unread: Sequence[tuple[nodes.Routine, Passage]], program: Program, game: Declarations
) -> None:
    """Reads each routine. Those with "as" are read once beforehand, for their names' kinds."""
    of_a_card = {trigger.routine for trigger in program.triggers if trigger.zone}
    trial = replace(game, problems=SentenceProblems(mends=False), routines=[])
    for declared in (trial, game):
        for routine, passage in unread:
            if declared is game or "as" in key_of(passage.text):
                card = nodes.THIS_CARD if passage.origin.card or routine in of_a_card else None
                scope = Scope(declared, nodes.Site(passage.origin, ""), card=card)
                if routine in game.of_spaces:
                    scope = replace(scope, card=None, space=nodes.THIS_SPACE)
                declared.routines.append(routine)
                routine.body = read_passage(passage, scope)
    for routine in game.routines:
        write_prompts(routine)
