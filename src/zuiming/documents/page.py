"""A document without its layout, and the way back to the text as given."""

import re
from bisect import bisect_left
from itertools import chain

from zuiming.text.normalise import fold, packed_offsets

Span = tuple[int, int]

# OpenLaw writes 、 or ； where a line ended, and a PDF has page numbers in the middle of its sentences.
_FURNITURE = re.compile(
    r"[。:;]( {0,9}[、;]+)"
    r"|[-—](?<![\d年月日号a-z]-) ?\d{1,3} ?[-—](?![\d-])"
    r"|第 ?\d{1,3} ?页[ ,/]{0,3}共 ?\d{1,3} ?页"
    r"|&[a-z]{2,6};"  # left by a crawler
)
_FULL_STOP = re.compile(r"(?<![\d一二三四五六七八九十])\.")
_PAGE_NUMBER = re.compile(r"\n[ \t]{0,80}(\d{1,3}(?: ?/ ?\d{1,3})?)[ \t]{0,80}(?=[\r\n\f])")


class Page:
    """`text` is folded and has no white space, so that one pattern serves every script and layout."""

    def __init__(self, given: str) -> None:
        self._given = given
        folded = fold(given)
        if "。" not in folded:
            folded = _FULL_STOP.sub("。", folded)
        found = chain(_FURNITURE.finditer(folded), _PAGE_NUMBER.finditer(given))
        self._furniture = sorted(match.span(match.lastindex or 0) for match in found)
        pieces: list[str] = []
        done = 0
        for start, end in without((0, len(given)), self._furniture):
            pieces += (" " * (start - done), folded[start:end])
            done = end
        blanked = "".join(pieces)
        self._offsets = packed_offsets(blanked)
        self.text = blanked.replace(" ", "")

    def quote(self, start: int, end: int) -> str:
        """A stretch of `text` in the characters that were given."""
        return "".join(self._given[offset] for offset in self._offsets[start:end].tolist())

    def given_spans(self, start: int, end: int) -> list[Span]:
        """Where a stretch of `text` stands in the text as given, less the furniture inside it."""
        start, end = int(self._offsets[start]), int(self._offsets[end - 1]) + 1
        inside = self._furniture[bisect_left(self._furniture, (start, 0)) : bisect_left(self._furniture, (end, 0))]
        return without((start, end), inside)


def without(span: Span, holes: list[Span]) -> list[Span]:
    """What is left of a span. The holes lie inside it and may overlap."""
    left, (start, end) = [], span
    for hole_start, hole_end in [*sorted(holes), (end, end)]:
        if hole_start > start:
            left.append((start, hole_start))
        start = max(start, hole_end)
    return left
