"""Finds the keywords that a list uses, so that cards.yaml has a line ready for each."""

import re
from collections.abc import Collection, Mapping

KEYWORDS = r"key_?words?"

_NAME = re.compile(r"[^{}*\\:]{1,60}")
_IN_TEXT = re.compile(r"(?<![\\{])\{([A-Z][a-z]{2,}(?:[ -][A-Za-z]+)?(?: [0-9]{1,4})?)\}")
_NUMBER = re.compile(r"(?<!\S)([+-]?[0-9]{1,4}|X)(?!\S)")


def keywords_in(fields: Mapping[str, Mapping[int, str]], icons: Collection[str]) -> list[str]:
    """Those under a heading such as Keywords, and those like {Swift} in any text."""
    found: list[str] = []
    for name, cells in fields.items():
        for cell in cells.values():
            if re.fullmatch(KEYWORDS, name.lower()):
                found += [part.strip(" {}") for part in re.split("[,;]", cell.strip("[]"))]
            else:
                named = _IN_TEXT.findall(cell)
                found += [one for one in named if one.split()[0].lower() not in icons]
    general = (_NUMBER.sub("N", " ".join(one.split()), count=1) for one in found)
    return list(dict.fromkeys(one for one in general if _NAME.fullmatch(one)))
