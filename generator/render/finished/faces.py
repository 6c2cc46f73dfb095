"""Makes a face of each finished picture, and says what is wrong with those that do not fit."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from generator.files.project_folder import Folder, Missing, shown
from generator.model import Card, FileName
from generator.model.sizes import MM_PER_INCH
from generator.problems import Location, Problem, Refusal, counted, listed, quoted
from generator.render.faces import Face
from generator.render.finished.fit import Fit
from generator.render.graphics.cut_shape import Trim
from generator.render.graphics.geometry import Box
from generator.render.prepare.image_element import LOWEST_DPI
from generator.render.renderer import PRINT_DPI, FaceRenderer

if TYPE_CHECKING:  # pillow is slow to import, and many decks have no pictures
    from generator.render.finished.picture import PlacedPicture


class _Made(NamedTuple):
    """`saved` tells one version of the file from the next. `warnings` are by their kind."""

    saved: tuple[int, ...]
    face: Face
    warnings: dict[str, str]


class PictureFaces:
    """Each picture is made once for each cut, and again when its file is saved."""

    def __init__(self, renderer: FaceRenderer) -> None:
        self._renderer = renderer
        self._made: dict[tuple[Path, Trim, bool], _Made] = {}
        self._errors: dict[tuple[str, Location], Problem] = {}
        self._warnings: dict[tuple[object, ...], dict[str, Problem]] = defaultdict(dict)

    def draw(self, card: Card, picture: FileName, trim: Trim, *, is_back: bool) -> Face | None:
        """The face, or None if the picture cannot be read."""
        location = replace(picture.location, subject=card.location.subject)
        try:
            path = find_drawing(self._renderer.assets.folder, picture.name)
            made = self._once(path, trim, card, is_back=is_back)
        except Refusal as refusal:
            problem = Problem("error", location, str(refusal))
            self._errors.setdefault((picture.name, picture.location), problem)
            return None
        for kind, text in made.warnings.items():
            problem = Problem("warning", location, f"{quoted(picture.name)} {text}")
            self._warnings[kind, location.subject[:2]].setdefault(picture.name, problem)
        return made.face

    def take_problems(self) -> Iterator[Problem]:
        """What was found since the last call. A deck has one warning of each kind."""
        errors, self._errors = self._errors, {}
        warnings, self._warnings = self._warnings, defaultdict(dict)
        yield from errors.values()
        for by_name in warnings.values():
            first, *others = by_name
            problem = by_name[first]
            if len(others) > 5:
                others[4:] = [counted(len(others) - 4, "more picture")]
            if others:
                problem = replace(problem, text=f"{problem.text} (also {listed(others)})")
            yield problem

    def _once(self, path: Path, trim: Trim, card: Card, *, is_back: bool) -> _Made:
        key, status = (path, trim, is_back), path.stat()
        saved = (status.st_mtime_ns, status.st_ctime_ns, status.st_size)
        if key not in self._made or self._made[key].saved != saved:
            self._made[key] = _Made(saved, *self._make(path, trim, card, is_back=is_back))
        return self._made[key]

    def _make(
        self, path: Path, trim: Trim, card: Card, *, is_back: bool
    ) -> tuple[Face, dict[str, str]]:
        from generator.render.finished.picture import FinishedPicture

        renderer, assets = self._renderer, self._renderer.assets
        picture = FinishedPicture(path)
        placed = picture.place(
            trim,
            renderer.bleed,
            assets.stage,
            assets.picture_dpi,
            low_ink=renderer.low_ink,
            is_back=is_back,
        )
        svg = _svg(placed, trim, renderer.bleed)
        face = Face(
            skeleton=svg,
            passages=(),
            trim=trim,
            bleed=renderer.bleed,
            fonts=frozenset(),
            pictures={placed.file.name: placed.file.size},
            covers_bleed=True,
            template=Location(shown(path)),
            subject=card.location.subject,
        )
        return face, _warnings(picture.fit(trim), f"{picture.width} x {picture.height}", trim)


def find_drawing(folder: Folder, name: str) -> Path:
    """From the project's folder, then from templates/."""
    try:
        return folder.find(name)
    except Missing as missing:
        try:
            return folder.find(name, "templates")
        except Missing:
            # The nearest name is in whichever of the two has the picture's folder.
            parent = Path(missing.value).parent
            if (folder.root / "templates" / parent).is_dir() and not (
                folder.root / parent
            ).is_dir():
                raise
            raise missing from None


def _svg(placed: "PlacedPicture", trim: Trim, bleed: float) -> bytes:
    x, y, width, height = (f"{side:.7g}" for side in Box(0, 0, *trim.size).grown(bleed))
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" '
        f'viewBox="{x} {y} {width} {height}"><defs></defs>'
    )
    sides = " ".join(f'{name}="{side:.7g}"' for name, side in placed.box._asdict().items())
    body = f'<image href="{placed.file.name}" {sides} preserveAspectRatio="none"/>'.encode()
    return head.encode() + trim.finish(body) + b"</svg>"


def _warnings(fit: Fit, pixels: str, trim: Trim) -> dict[str, str]:
    plain, bled = _pixels_for(trim, 0), _pixels_for(trim, MM_PER_INCH / 8)
    right = f"{plain} pixels, or {bled} with bleed"
    warnings: dict[str, str] = {}
    if fit.kind == "wrong shape":
        warnings[fit.kind] = (
            f"is {pixels} pixels, which is not the shape of {trim.size}, so it is shown whole "
            f'and its edges fill the rest. Make it {right}, or change "size".'
        )
    elif fit.kind == "guessed bleed":
        warnings[fit.kind] = (
            f"is {pixels} pixels, which seems to be {trim.size} with {fit.bleed:.1f} mm of bleed "
            f"all round, so that much is cut off. To be sure, make it {right}, and save it at "
            f"{PRINT_DPI} dpi."
        )
    if fit.is_turned:
        warnings["turned"] = (
            f"lies on its side, so it is turned to fill {trim.size}. To choose which way, turn "
            f'the picture yourself, or write "size: {trim.size.height:g} x {trim.size.width:g} mm".'
        )
    if fit.dpi < LOWEST_DPI - 0.5:
        warnings["blurred"] = (
            f"is {fit.dpi:.0f} dpi at this size, and will look blurred. For {PRINT_DPI} dpi, "
            f"make it {right}."
        )
    return warnings


def _pixels_for(trim: Trim, bleed: float) -> str:
    sides = (round((side + 2 * bleed) / MM_PER_INCH * PRINT_DPI) for side in trim.size)
    return " x ".join(map(str, sides))
