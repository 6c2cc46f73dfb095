"""Long markup that many faces hold. Each face has just a slot that names it."""

import hashlib
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

SLOT_TAG = "cardmill-part"

_SLOT = re.compile(rb'<%s[^>]* name="(\w+)"/>' % SLOT_TAG.encode())
_ID = re.compile(rb' id="([^"]*)"')
_HREF = re.compile(rb'href="\s*#?([^"]*)')
_URL = re.compile(rb"""url\(\s*(?:'|&quot;)?#(.*?)(?:'|&quot;)?\s*\)""")


@dataclass(frozen=True, eq=False)
class Part:
    """Whole elements, as lxml writes them."""

    markup: bytes

    @cached_property
    def name(self) -> bytes:
        return hashlib.sha256(self.markup).hexdigest()[:24].encode()

    @property
    def slot(self) -> bytes:
        return b'<%s name="%s"/>' % (SLOT_TAG.encode(), self.name)

    @cached_property
    def ids(self) -> frozenset[bytes]:
        return frozenset(_ID.findall(self.markup))

    @cached_property
    def links(self) -> frozenset[bytes]:
        return links_in(self.markup)

    @cached_property
    def outward_links(self) -> frozenset[bytes]:
        return self.links - self.ids

    @cached_property
    def has_text(self) -> bool:
        return b"<text" in self.markup

    @cached_property
    def blends(self) -> bool:
        return blends(self.markup)


Parts = Mapping[bytes, Part]
"""By their names."""


def links_in(markup: bytes) -> frozenset[bytes]:
    """The ids and the pictures that it names."""
    return frozenset(map(bytes.strip, (*_HREF.findall(markup), *_URL.findall(markup))))


def blends(markup: bytes) -> bool:
    return markup.count(b"mix-blend-mode:") > markup.count(b"mix-blend-mode:normal")


def parts_in(markup: bytes, parts: Parts) -> list[Part]:
    return [parts[name] for name in _SLOT.findall(markup) if name in parts] if parts else []


def pieces_of(markup: bytes, parts: Parts) -> Iterator[bytes]:
    """Joined, they are the markup with its slots filled."""
    for index, piece in enumerate(_SLOT.split(markup) if parts else [markup]):
        yield parts[piece].markup if index % 2 else piece


def filled(markup: bytes, parts: Parts) -> bytes:
    return b"".join(pieces_of(markup, parts))
