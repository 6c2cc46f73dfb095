"""What a game needs printed: every design with its faces and its number of copies."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass

from generator.files.project_folder import Folder
from generator.model import CardDesign, Component, FileName, Game, Piece
from generator.press.faces.trims import cut_of
from generator.problems import Problems
from generator.progress import Progress, unwatched
from generator.render import (
    DrawFace,
    Face,
    FaceRequest,
    Trim,
)


@dataclass(frozen=True, slots=True, eq=False)
class Printable:
    """Identical copies. Those of one card differ if they show which player counts use them."""

    component: Component
    card: CardDesign
    front: Face
    back: Face | None
    copies: int

    @property
    def faces(self) -> tuple[Face, ...]:
        return (self.front, self.back) if self.back else (self.front,)

    @property
    def is_piece(self) -> bool:
        return isinstance(self.component, Piece)


def draw_printables(
    draw: DrawFace,
    folder: Folder,
    game: Game,
    players: int | None,
    problems: Problems,
    progress: Progress = unwatched,
    only: Container[CardDesign] | None = None,
) -> list[Printable]:
    """Draws all that a game prints, or `only` these cards. Cards with errors are left out."""
    components = [component for component in game.components if component.size_known]
    total = sum(len(component.cards) for component in components)
    printables: list[Printable] = []
    done, language = 0, game.translator.language
    for component in components:
        cut = cut_of(component, game, players, folder, problems)
        if cut is None:
            continue
        behind = cut.trim.from_behind()
        for card in component.cards:
            if card.front and (only is None or card in only):
                front = card.front.in_language(language)
                back = card.back and card.back.in_language(language)
                request = FaceRequest(component, card, front, cut.trim, extra=cut.names)
                printables += _copies(draw, request, back, behind, players)
            done += 1
            progress("Drawing", done, total)
    return printables


def _copies(
    draw: DrawFace,
    request: FaceRequest,
    reverse: FileName | None,
    behind: Trim,
    players: int | None,
) -> Iterator[Printable]:
    component, card = request.component, request.card
    assert component and card
    copies = range(card.count.at(players))
    users = Counter(() if players else card.count.only_for(copy) for copy in copies)
    by_faces: dict[tuple[Face, Face | None], int] = defaultdict(int)
    for only_for, number in users.items():
        request = request._replace(only_for=only_for)
        front = draw(request)
        back = reverse and draw(request._replace(template=reverse, trim=behind, is_back=True))
        if front and (back or not reverse):
            by_faces[front, back] += number
    for (front, back), number in by_faces.items():
        yield Printable(component, card, front, back, number)


def by_component(printables: Iterable[Printable]) -> dict[Component, list[Printable]]:
    groups: dict[Component, list[Printable]] = defaultdict(list)
    for item in printables:
        groups[item.component].append(item)
    return dict(groups)


def faces_of(printables: Iterable[Printable]) -> list[Face]:
    return list(dict.fromkeys(face for item in printables for face in item.faces))
