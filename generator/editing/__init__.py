"""Changes a user's own files in place, with undo. An edit changes only its own characters."""

from generator.editing.cards import add_cards, copy_cards, delete_cards, set_cells
from generator.editing.change import Change
from generator.editing.columns import add_column, copy_column, delete_column, rename_column
from generator.editing.decks import deck_ids
from generator.editing.editor import Editor, History
from generator.editing.games import add_language, fact_of, set_fact
from generator.editing.grid import CardGrid, GridRow, read_grid
from generator.editing.lists.written_list import GridColumn
from generator.editing.maps import paint_map
from generator.editing.saving import Stale, version_of
from generator.editing.sharing import Scope, Shared
from generator.editing.values import remove_value, set_typed, set_value, value_at
from generator.editing.workbooks import copy_workbook
from generator.files.text_file import Splice
from generator.loading.yaml.writing import as_typed

__all__ = [
    "CardGrid",
    "Change",
    "Editor",
    "GridColumn",
    "GridRow",
    "History",
    "Scope",
    "Shared",
    "Splice",
    "Stale",
    "add_cards",
    "add_column",
    "add_language",
    "as_typed",
    "copy_cards",
    "copy_column",
    "copy_workbook",
    "deck_ids",
    "delete_cards",
    "delete_column",
    "fact_of",
    "paint_map",
    "read_grid",
    "remove_value",
    "rename_column",
    "set_cells",
    "set_fact",
    "set_typed",
    "set_value",
    "value_at",
    "version_of",
]
