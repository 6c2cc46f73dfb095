"""Reads one board: its own keys and fields, and its parts."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from generator import limits
from generator.loading.schema.board_keys import BOARD, KINDS
from generator.loading.schema.node_reader import Reader
from generator.loading.sections.boards import misfits
from generator.loading.sections.boards.arranging.board_plan import BoardPlan, Title
from generator.loading.sections.boards.arranging.fitting import lay_out
from generator.loading.sections.boards.arranging.layouts import check_complete, read_layout
from generator.loading.sections.boards.editions import GENERAL_FRONT, BoardEditions
from generator.loading.sections.boards.parts.any_part import read_part
from generator.loading.sections.boards.plan import PartPlan
from generator.loading.sections.boards.reading import BoardSources, longest_values
from generator.loading.sections.cards import Traits, expand, field_names, make_card, read_traits
from generator.loading.sections.checks import check_compared_fields, read_compare
from generator.loading.sections.misplaced_keys import check_piece_keys
from generator.loading.sections.pieces.piece import variant_label
from generator.loading.sections.shapes import DECK_SHAPES, Shaped, read_picture_bleed, read_shape
from generator.loading.source.nodes import Entries, Node, Scalar, is_blank
from generator.loading.spreadsheet.list_keys import NONE
from generator.model import Board, CardDesign, FileName, Size
from generator.model.sizes import CARD_SIZES, PAPERS
from generator.model.space_labels import (
    COLOURS,
    NAMES,
    PICTURES,
    first_of,
    height_of,
    title_words,
    width_of,
)
from generator.model.spaces import BoardLayout
from generator.problems import Location, quoted

_PAPERS = {
    **PAPERS,
    **{"a0": Size(841, 1189), "a1": Size(594, 841), "a2": Size(420, 594)},
    **{"a5": Size(148, 210), "a6": Size(105, 148)},
}
_PAPER = re.compile(rf"({'|'.join(_PAPERS)}),? *(landscape|portrait)?")
_EXAMPLE = "{parts: {land: {grid: hexagons, rows: 5, columns: 7}}}"
_SMALLEST_TITLE = 5


def read_board(
    board_id: str, node: Node, location: Location, reader: Reader, sources: BoardSources
) -> Board:
    errors = reader.problems.error_count
    written = reader.mapping(node, "a board", _EXAMPLE)
    given = {key: item for key, item in written.entries.items() if not is_blank(item)}
    (shape, _, drawing), sizes = _read_size(given, reader)
    own = read_traits(written, reader, tuple(BOARD))
    _check_own_fields(written, reader)
    variants = expand(written, own, reader)
    reader.budget.make(len(variants), len({n for one in variants for n in one.fields}), location)
    general = Traits(front=FileName(GENERAL_FRONT, location))
    cards = tuple(
        make_card(general.then(one), node, variant_label(one, own) or board_id, reader)
        for one in variants
    )
    check_compared_fields(given.get("compare"), reader, field_names(cards))
    sources.texts = {}
    sources.braces |= longest_values(cards, sources.wording)
    plans = _read_parts(
        given, node, reader, sources, is_sound=reader.problems.error_count == errors
    )
    found = editions = None
    if plans and reader.problems.error_count == errors:
        title, listed = _title(cards, sources)
        board = _with_layout(BoardPlan(shape, plans, None, title), given, reader)
        if reader.problems.error_count == errors:
            found = _laid_out(board, sizes, reader.at(given.get("size", node)), reader, sources)
        found = found and (found[0], replace(found[1], title_fields=listed))
        editions = found and BoardEditions(board, may_grow=not sizes).for_game
    size, layout = found or (CARD_SIZES["poker"], BoardLayout(parts={}, captions={}))
    return Board(
        id=board_id,
        size=size,
        shape=shape,
        drawing=drawing,
        picture_bleed=read_picture_bleed(given, reader),
        compare=read_compare(given.get("compare"), reader),
        cards=tuple(replace(card, texts=sources.texts) for card in cards),
        field_names=field_names(cards),
        location=location,
        layout=layout,
        reworded=editions,
        valid=found is not None and reader.problems.error_count == errors,
        size_known=found is not None and reader.problems.error_count == errors,
    )


def _read_size(given: Mapping[str, Node], reader: Reader) -> tuple[Shaped, list[Size]]:
    """Its shape, and the sizes to try. A paper is upright, unless the parts fit it only turned."""
    size = given.get("size")
    paper = _PAPER.fullmatch(size.text.strip().lower()) if isinstance(size, Scalar) else None
    if size and paper:
        upright = _PAPERS[paper[1]]
        sizes = [upright.turned()] if paper[2] == "landscape" else [upright]
        given = {**given, "size": Scalar(str(sizes[0]), size.line)}
        shaped = read_shape(given, reader, DECK_SHAPES)
        return shaped, sizes if paper[2] else [upright, upright.turned()]
    shaped = read_shape(given, reader, DECK_SHAPES)
    if shaped.shape == "drawn" and "size" not in given:
        reader.error(given["shape"], 'an outline needs a size. Add a line like "size: 300 mm".')
    return shaped, [shaped.size] if shaped.size else []


def _check_own_fields(written: Entries, reader: Reader) -> None:
    """Stops at a part, or a part's key, that would be read as a field of the board's own."""
    others = {}
    for name, node in written.entries.items():
        if name in BOARD:
            others[name] = node
        elif isinstance(node, Entries) and not node.entries.keys().isdisjoint(KINDS):
            text = f'{quoted(name)} looks like a part. Indent it under "parts".'
            reader.problems.error(reader.at_key(written, name), text)
        elif name in (*KINDS, "map", "legend", "routes", "spaces") and name != "text":
            reader.problems.error(
                reader.at_key(written, name),
                f'"{name}" is a key of a part. Put it in one, like {_EXAMPLE}. If it is a field '
                "of your own, rename it.",
            )
        else:
            others[name] = node
    fields = {name: node for name, node in others.items() if name not in ("parts", "layout")}
    check_piece_keys(replace(written, entries=fields), reader)


def _read_parts(
    given: Mapping[str, Node], node: Node, reader: Reader, sources: BoardSources, *, is_sound: bool
) -> dict[str, PartPlan]:
    errors = reader.problems.error_count
    written = reader.mapping(given.get("parts"), '"parts"', "{road: {track: 0-50}}")
    if not written.entries and is_sound and reader.problems.error_count == errors:
        reader.error(node, f'a board needs "parts", like {_EXAMPLE}.')
    if len(written.entries) > limits.BOARD_PARTS:
        reader.error(
            written, f"a board has up to the limit of {limits.BOARD_PARTS} parts. Split it."
        )
        return {}
    plans = {}
    for name, item in written.entries.items():
        inner = reader.within(name)
        location = inner.at_key(written, name)
        if name in KINDS and not (isinstance(item, Entries) and item.entries.keys() & KINDS):
            text = f'the part\'s id is missing. Under "parts:", add a line like "my-{name}:", '
            inner.problems.error(location, f"{text}with the keys indented below it.")
            return {}
        if plan := read_part(name, item, location, inner, sources):
            plans[name] = plan
    return plans


def _title(
    cards: Sequence[CardDesign], sources: BoardSources
) -> tuple[Title | None, tuple[str, ...]]:
    """The room for the title, and the fields to list under it: those that no part shows."""
    shown = " ".join(sources.texts)
    listed = tuple(
        name
        for name in field_names(cards)
        if name not in (*NAMES, *PICTURES, *COLOURS)
        and not re.search(rf"(card|piece)\.{re.escape(name)}\b", shown)
    )
    words = [
        title_words(card.fields, sources.game_title, listed, varied=len(cards) > 1)
        for card in cards
    ]
    if not any(title or rest for title, rest in words):
        return None, listed
    width = max(width_of(sources.spelt_out(title)) for title, _ in words) * _SMALLEST_TITLE
    rests = [sources.spelt_out(rest) for _, rest in words]
    width = min(max(width, min(max(map(width_of, rests)) * 3.6, 90)), 150)
    below = max(min(height_of(rest, 3.3, width + 1), 60) for rest in rests)
    is_named = any(first_of(card.fields, NAMES).lower() not in ("", NONE) for card in cards)
    # A template of the designer's own may well print the title elsewhere.
    is_general = any(card.front and card.front.name == GENERAL_FRONT for card in cards)
    return Title(width, is_general and (is_named or any(rests)), below), listed


def _with_layout(board: BoardPlan, given: Mapping[str, Node], reader: Reader) -> BoardPlan:
    borders = [plan for plan in board.parts.values() if plan.form == "border"]
    for plan in borders[1:]:
        reader.problems.error(plan.keys.location, "a board has one border. Give this another path.")
    if borders and board.shape not in ("rectangle", "circle"):
        text = 'a border needs a rectangle or a circle for a board. Write "path: ring".'
        reader.problems.error(borders[0].keys.location, text)
    reader.problems.extend(misfits.too_large_for_own_size(board))
    if "layout" not in given:
        return board
    fixed = [name for name, plan in board.parts.items() if plan.keys.at or plan in borders]
    free = [name for name in board.parts if name not in fixed]
    layout = read_layout(given["layout"], free, fixed, reader)
    if layout:
        needed = [name for name in free if board.corner_of(board.parts[name]) is None]
        check_complete(layout, needed, given["layout"], reader)
    return replace(board, layout=layout)


def _laid_out(
    board: BoardPlan, sizes: Sequence[Size], at: Location, reader: Reader, sources: BoardSources
) -> tuple[Size, BoardLayout] | None:
    found = lay_out(board, sizes, sources.spelt_out)
    if found is None and sizes:
        reader.problems.extend([misfits.why_no_fit(board, sizes[0], at)])
    elif found is None:
        reader.problems.error(at, 'these parts find no room together. Give the board a "size".')
    elif max(found[0]) > limits.PIECE_MILLIMETRES:
        reader.problems.error(
            at,
            f"these parts need {found[0]}, which is past the limit of "
            f'{limits.PIECE_MILLIMETRES:,} mm. Give them a smaller "space", or the board a "size".',
        )
    else:
        reader.problems.extend(misfits.overlaps(found[1].parts))
    return found
