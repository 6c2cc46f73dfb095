"""What every exporter returns: the cards and pieces that it wrote, and notes for the user."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from generator.model import Component, Deck, Game
from generator.model.labels import labels_of
from generator.press.faces.printables import Printable


@dataclass(frozen=True)
class ExportedItem:
    """Exported copies of a card or piece. `files` are its entries in the manifest."""

    printable: Printable
    quantity: int
    files: Mapping[str, object]


@dataclass(frozen=True)
class Contents:
    """What an exporter wrote for one game."""

    items: Sequence[ExportedItem]
    notes: Sequence[str] = ()
    in_manifest: Mapping[str, object] = field(default_factory=dict)
    """What the manifest has besides."""

    def for_manifest(self, game: Game) -> list[dict[str, object]]:
        """The manifest's row for each item."""
        labels = {}
        for component in game.components:
            labels.update(labels_of(component))
        rows = []
        for item in self.items:
            component, card = item.printable.component, item.printable.card
            rows.append(
                {
                    "deck": component.id,
                    "pile": component.pile_of(card) if isinstance(component, Deck) else "",
                    "name": card.name,
                    "label": labels[card],
                    "quantity": item.quantity,
                    "size_mm": list(item.printable.front.size),
                    **item.files,
                }
            )
        return rows


def missing_backs(deck: Component, printables: Sequence[Printable]) -> list[str]:
    """The note to show if some cards have no back, for a target that needs one."""
    if all(item.back for item in printables):
        return []
    return [f"Cards of {deck.id} that have no back get a white one."]
