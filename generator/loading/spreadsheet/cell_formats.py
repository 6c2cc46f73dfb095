"""Writes an XLSX cell's value as the spreadsheet shows it."""

import datetime
import math
import re
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

_DECORATION = re.compile(r'\[\$([^-\]]*)[^\]]*\]|\[[^\]]*\]|[_*].|\\(.)|"([^"]*)"')
_NUMBER = re.compile(r"([^0#?]*)(General|[#,]*0+|#[#,]*)(?:\.(0*)(#*))?([^0#?/E]*)")
_FRACTION = re.compile(r"([#0] +)?[#?]+/(?:(\?{1,3})|([1-9]\d{0,2})) *")
_DATE_PART = re.compile(r"y+|m+|d+", re.IGNORECASE)
_ESCAPED_CHARACTER = re.compile(r"_x(00[01][0-9A-F])_")
_LOCAL_DATE = "mm-dd-yy"
"""How openpyxl names the format that follows each computer's own settings."""

# A format's own words are moved to the private use area, where no pattern can take them for codes.
_HIDE = {code: 0xF0000 + code for code in range(128)}
_SHOW = {hidden: code for code, hidden in _HIDE.items()}


def as_shown(value: object, number_format: str) -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(value).upper()
        case int() | float():
            return _number(value, number_format[:255])
        case datetime.datetime():
            day = _date(value, number_format)
            if value.time() == datetime.time():
                return day
            return f"{day} {_clock(value.hour, value.minute, value.second)}"
        case datetime.time() if "h" not in number_format.lower() and not value.hour:
            return _clock(value.minute, value.second, 0)
        case datetime.time():
            return _clock(value.hour, value.minute, value.second)
        case datetime.timedelta():
            minutes, seconds = divmod(round(value.total_seconds()), 60)
            return _clock(*divmod(minutes, 60), seconds)
    text = _ESCAPED_CHARACTER.sub(lambda found: chr(int(found[1], 16)), str(value))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def was_turned_into_a_date(value: object, number_format: str) -> bool:
    """Excel gives these formats to what it makes of 1-2, 3/4 and 1-40."""
    return isinstance(value, datetime.datetime) and number_format in ("d-mmm", "mmm-yy")


def _clock(hours: int, minutes: int, seconds: int) -> str:
    return f"{hours}:{minutes:02}" + (f":{seconds:02}" if seconds else "")


def _pattern(section: str) -> str:
    return _DECORATION.sub(
        lambda found: (found[1] or found[2] or found[3] or "").translate(_HIDE), section
    )


def _date(day: datetime.datetime, number_format: str) -> str:
    pattern = _pattern(number_format[:255].split(";")[0])
    if number_format == _LOCAL_DATE or re.search("[hs]", pattern, re.IGNORECASE):
        return day.date().isoformat()

    def part(found: re.Match[str]) -> str:
        forms = {
            "y": (f"{day:%y}", f"{day:%y}", str(day.year), str(day.year)),
            "m": (str(day.month), f"{day:%m}", f"{day:%b}", f"{day:%B}"),
            "d": (str(day.day), f"{day:%d}", f"{day:%a}", f"{day:%A}"),
        }
        return forms[found[0][0].lower()][min(len(found[0]), 4) - 1]

    return _DATE_PART.sub(part, pattern).translate(_SHOW)


def _number(number: float, number_format: str) -> str:
    """Follows formats like 0.00, 000, 0%, +0;-0, $0 and # ?/?. Any other shows the plain number."""
    if abs(number) >= 1e12 or not math.isfinite(number):
        return str(number).removesuffix(".0")
    plain = f"{Decimal(f'{abs(number):.{12 if number % 1 else 15}g}'):f}"
    sections = number_format.split(";")
    section = 0  # a format may have three: for positive numbers, negative ones, and zero
    if number < 0 and len(sections) > 1:
        section = 1
    elif number == 0 and len(sections) > 2:
        section = 2
    pattern = _pattern(sections[section])
    minus = "-" if number < 0 else ""
    if fraction := _FRACTION.fullmatch(pattern.translate(_SHOW)):
        return minus + _fraction(abs(number), *fraction.groups())
    parts = _NUMBER.fullmatch(pattern)
    if not parts or len(parts[3] or "") + len(parts[4] or "") > 12:
        return minus + plain
    before, whole, places, optional_places, after = parts.groups(default="")
    if whole != "General":
        scaled = Decimal(f"{abs(number):.15g}") * (100 if "%" in pattern else 1)
        rounded = scaled.quantize(Decimal(10) ** -len(places + optional_places), ROUND_HALF_UP)
        digits, _, rest = f"{rounded:{',' if ',' in whole else ''}f}".partition(".")
        rest = rest.rstrip("0").ljust(len(places), "0")
        plain = digits.zfill(whole.count("0"))
        if rest:
            plain += f".{rest}"
    if section:  # it brings its own sign
        minus = ""
    return f"{minus}{before}{plain}{after}".translate(_SHOW)


def _fraction(number: float, mixed: str | None, places: str | None, fixed: str | None) -> str:
    nearest = Fraction(number).limit_denominator(10 ** len(places or "?") - 1)
    below = int(fixed) if fixed else nearest.denominator
    above = round(number * below) if fixed else nearest.numerator
    parts = []
    if mixed:
        whole, above = divmod(above, below)
        if whole:
            parts.append(str(whole))
    if above:
        parts.append(f"{above}/{below}")
    return " ".join(parts) or "0"
