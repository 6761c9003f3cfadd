"""The defendants that a document's header introduces."""

import re

from zuiming.documents.outline import Outline
from zuiming.documents.page import Span

ROLE = r"(?:被告(?:人|单位)?|上诉(?:人|单位))(?:\([^()]{2,30}\))?\)?:?"
# A company's name may have its city in brackets.
NAME_PART = r"(?:(?!被告|上诉人)[^,。;:()]|\([^()]{1,9}\)(?=[^()。,;犯]{0,20}公司))"
MOST_DEFENDANTS = 200

_PARTY = re.compile(rf"(?<![^。院号书、审,]){ROLE}(?:自报(?:姓?名)?:?)?({NAME_PART}{{2,40}}?)(?=[,(。;]|因涉嫌|因本案)")
_HEADER_END = re.compile("指控(?!罪名)|提起公诉|一案|查明|侦查终结")
_NOT_A_NAME = re.compile("[因的、犯及]|.[于曾被系]|^.{13}")


def parties_named(text: str, outline: Outline) -> list[Span]:
    header_end = _HEADER_END.search(text, outline.parties, outline.reasoning)
    names: dict[str, Span] = {}
    for match in _PARTY.finditer(text, outline.parties, header_end.start() if header_end else outline.reasoning):
        name, role = match[1], text[match.start() : match.start(1)]
        accused = "被告" in role or "(" not in role
        company = "单位" in role or name.endswith("公司")
        if accused and (company or not _NOT_A_NAME.search(name)) and len(names) < MOST_DEFENDANTS:
            names.setdefault(name, match.span(1))
    return [span for name, span in names.items() if not any(name[:size] in names for size in range(2, len(name) - 2))]
