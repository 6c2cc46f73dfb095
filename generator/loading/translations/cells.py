"""The cells of a translation file, and what a spreadsheet does to them."""

import re
import unicodedata

from generator.loading.spreadsheet.table import FORMULA_START

SAME_WORDS = "="

_MONTHS = (
    "jan(uary|uar|vier|v|uari|eiro)?|ene(ro)?|gen(naio)?|feb(ruary|ruar|ruari|rero|braio)?"
    "|f[ée]v(rier|r|ereiro)?|m[aä]r(ch|z|s|zo|ço)?|mrz|maart|mrt|a[pbv]r(il|ile)?|ma[iy]o?|mei"
    "|mag(gio)?|jun[ei]?|jun[ih]o|juin|giu(gno)?|jul[iy]?|jul[ih]o|juil(let)?|lug(lio)?"
    "|aug(ust|ustus)?|ago(sto)?|août|se[pt]t?(ember|embre|iembre|tembre|embro)?"
    "|o[cktu]t(ober|obre|ubre|ubro)?|nov(ember|embre|iembre|embro)?"
    "|d[eéi][cz](ember|embre|iembre|embro)?"
)
_CONVERTED = re.compile(
    rf"(?=\D*\d)(?:[\d\s.,:/%$€£¥()+-]|{_MONTHS}|(?<=\d)e(?=[\d+-])|(?<=[\d ])[ap]m?\b)+"
    r"|true|false|wahr|falsch|vrai|faux|verdade[ri]+o|vero|falso|waar|onwaar|prawda|fałsz"
    r"|истина|ложь",
    re.IGNORECASE,
)
"""What a spreadsheet would turn into a number, a date or TRUE."""
_FORMULA_ERROR = re.compile(r"#[¿¡]?[^\W\d_][\w/]{1,11}[?!]|#N/?[ADV]|Err:\d{3}")
_BLANKS = re.compile(r"[^\S\n]+|[\x00-\x08]+")
_SURELY_LOST = re.compile(r"\?[a-zà-ÿ]|(?<![\w?])\?\?")


def key_of(text: str) -> str:
    """A text without the differences that nobody sees, such as spaces at the end of a line."""
    lines = unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n")
    return "\n".join(line.strip() for line in _BLANKS.sub(" ", lines).strip().split("\n"))


def guarded(cell: str, *, keeps_spelling: bool) -> str:
    """The cell, with an apostrophe in front if a spreadsheet would run it, or change it."""
    is_formula = cell != SAME_WORDS and FORMULA_START.match(cell)
    return f"'{cell}" if is_formula or (keeps_spelling and _would_change(cell)) else cell


def unguarded(cell: str) -> str:
    """Drops the apostrophe of 'May 5. The CSV reader has dropped those before formulas."""
    return cell[1:] if cell.startswith("'") and _would_change(cell) else cell


def without_copied_guard(translation: str, source: str) -> str:
    """Drops an apostrophe that a translator took over from a guarded source, as in 'Nimm +1."""
    has_extra = translation.startswith("'") and not source.startswith("'")
    if has_extra and guarded(source, keeps_spelling=True) != source:
        return translation[1:]
    return translation


def _would_change(cell: str) -> bool:
    text = cell.lstrip("'")
    return len(text) < 32 and not FORMULA_START.match(text) and bool(_CONVERTED.fullmatch(text))


def is_formula_error(cell: str) -> bool:
    """Whether a cell is like #NAME?, in any spreadsheet's language."""
    return bool(_FORMULA_ERROR.fullmatch(cell)) and (cell.isupper() or cell[0] != "#")


def has_lost_letters(source: str, translation: str, *, is_unicode: bool) -> bool:
    """Whether a save put question marks in place of letters. In Unicode, an earlier one did."""
    if translation.count("?") <= source.count("?"):
        return False
    return not is_unicode or bool(_SURELY_LOST.search(translation))
