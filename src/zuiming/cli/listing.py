"""Plain tables and JSON for the commands that report on data. What they show is never read as markup."""

import re
import sys
from collections.abc import Iterable, Sequence

import msgspec
from rich import box
from rich.console import Console
from rich.table import Column, Table

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_PIPED_WIDTH = 200


def show_json(value: object) -> None:
    sys.stdout.write(msgspec.json.format(msgspec.json.encode(value)).decode() + "\n")


def show_line(text: str = "", style: str = "") -> None:
    console().print(printable(text), style=style, soft_wrap=True)


def show_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]], words: int = 1) -> None:
    """The first `words` columns hold words, and the others figures."""
    columns = [Column(name, justify="left" if i < words else "right", overflow="fold") for i, name in enumerate(header)]
    table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for row in rows:
        table.add_row(*(f"{cell:,}" if isinstance(cell, int) else printable(str(cell)) for cell in row))
    show_line(title, "bold")
    console().print(table)
    show_line()


def printable(text: str) -> str:
    """With a space for each control character, which a terminal would obey."""
    return _CONTROL.sub(" ", text)


def console() -> Console:
    return Console(markup=False, highlight=False, emoji=False, width=None if sys.stdout.isatty() else _PIPED_WIDTH)
