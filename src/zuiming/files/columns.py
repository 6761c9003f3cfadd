"""Which column holds the text and which the id, by the names that people give them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from zuiming.errors import InputError

WHOLE_DOCUMENT = ("text", "全文", "文书内容", "文书全文", "文书正文", "正文", "判决书", "判决书全文", "裁判文书", "qw")
_FACTS = ("facts", "案情", "基本案情", "简要案情", "案情描述", "案情简介", "事实", "案件事实", "犯罪事实", "事实描述")
_GENERAL = ("庭审过程", "审理查明", "经审理查明", "本院查明", "内容", "文本", "content", "document", "question")
# The first group with a column decides. Two columns of one group are ambiguous.
_TEXT_GROUPS = (("fact",), ("text",), WHOLE_DOCUMENT + _FACTS, _GENERAL)
_IDS = ("id", "celex_id", "案号", "编号", "案件编号", "序号")

# OpenLaw cuts a judgment into these parts, and a long part into 庭审过程, 庭审过程2 and so on.
_OPENLAW_PARTS = ("头部", "当事人", "庭审程序说明", "庭审过程", "法院意见", "判决结果", "庭后告知", "结尾", "附录")
_EURLEX_PARTS = ("header", "recitals", "main_body")  # EURLEX57K as published; the last is a list of articles
_LONGEST_NAME = 24
_MOST_LISTED = 50


class ColumnError(InputError):
    """The user has to say which column holds the text."""


class Layout(NamedTuple):
    text: tuple[str, ...]  # joined in this order
    id: str | None


def plain_name(name: str) -> str:
    """A column's name whatever its case, width and spacing."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().replace("\ufeff", "").split())


def names_text(names: Iterable[str], column: str | None) -> bool:
    """Whether these cells look like a header."""
    plain = {plain_name(name) for name in names if len(name) <= max(_LONGEST_NAME, len(column or ""))}
    return plain_name(column) in plain if column else any(plain.intersection(group) for group in _TEXT_GROUPS)


@lru_cache(maxsize=256)
def layout_of(names: tuple[str, ...], column: str | None) -> Layout:
    named = {plain_name(name): name for name in names}
    return Layout(_text_columns(names, named, column), next((named[key] for key in _IDS if key in named), None))


def unknown_column(names: Iterable[str], column: str | None) -> ColumnError:
    problem = f"there is no column {column}" if column else "no column is named fact, text, 全文, 案情 or the like"
    return ColumnError(f"{problem}; name the text's column with --column (found: {_listed(names)})")


def _text_columns(names: tuple[str, ...], named: dict[str, str], column: str | None) -> tuple[str, ...]:
    if column in names:
        return (column,)
    if column is None and {"头部", "庭审过程"} <= named.keys():
        return tuple(named[key] for part in _OPENLAW_PARTS for key in sorted(named) if re.fullmatch(rf"{part}\d?", key))
    if column is None and "text" not in named and set(_EURLEX_PARTS) <= set(names):
        return _EURLEX_PARTS
    for group in [(plain_name(column),)] if column else _TEXT_GROUPS:
        found = tuple(name for name in names if plain_name(name) in group)
        if len(found) > 1:
            raise ColumnError(
                f"the text may be in {' or '.join(found)}; name one with --column (found: {_listed(names)})"
            )
        if found:
            return found
    raise unknown_column(names, column)


def _listed(names: Iterable[str]) -> str:
    """Without a header the first row is a case, which a message must not quote."""
    names = [name for name in names if name]
    if any(len(name) > _LONGEST_NAME or re.search("[，。]", name) for name in names):
        return "a first row that is not a header"
    return ", ".join(names[:_MOST_LISTED]) or "none"
