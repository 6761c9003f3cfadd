"""One input, whatever file it came from."""

import re
from collections.abc import Iterator
from typing import Any, Protocol

import msgspec

from zuiming.cases import MAX_TEXT_CHARACTERS, Source
from zuiming.errors import InputError
from zuiming.files.columns import layout_of
from zuiming.files.pages import MARKUP, page_text

_NAN = re.compile(rb'(?:(?<=": )|(?<=":))NaN')


class Row(msgspec.Struct, gc=False):
    """A text with its id and all the cells of its table row, or the reason why it could not be read."""

    text: str
    source: Source | None = None
    id: str | None = None
    cells: dict[str, Any] = {}
    error: str | None = None
    used: tuple[str, ...] = ()  # the cells that gave the text

    @property
    def size(self) -> int:
        return 3 * len(self.text) + 100

    def rows(self) -> Iterator["Row"]:
        yield self


class Piece(Protocol):
    """Input whose parsing can be left to another process."""

    @property
    def size(self) -> int:
        """About how many bytes it holds."""

    def rows(self) -> Iterator[Row]: ...


class JsonLines(msgspec.Struct):
    """Whole lines of a JSON Lines file, in UTF-8."""

    content: bytes
    file: str
    first_line: int
    column: str | None

    @property
    def size(self) -> int:
        return len(self.content)

    def rows(self) -> Iterator[Row]:
        for number, line in enumerate(self.content.split(b"\n" if b"\n" in self.content else b"\r"), self.first_line):
            source = Source(self.file, number)
            try:
                yield row_of(json_value(line.removeprefix(b"\xef\xbb\xbf")), source, self.column)
            except (ValueError, RecursionError) as error:
                if line.decode(errors="replace").strip(" \t\r\x1a\u3000\ufeff"):
                    yield Row("", source, error=f"the line is not valid JSON ({error})")


def json_value(content: bytes) -> Any:
    """Python writes an empty cell as NaN, which is not JSON."""
    try:
        return msgspec.json.decode(content)
    except msgspec.DecodeError:
        return msgspec.json.decode(_NAN.sub(b"null", content))


def row_of(cells: Any, source: Source, column: str | None) -> Row:
    """The row for a JSON value or for a table's named cells."""
    if isinstance(cells, str):
        return Row(cells, source)
    if not isinstance(cells, dict):
        return Row("", source, error="the row is neither a JSON object nor a text")
    try:
        layout = layout_of(tuple(cells), column)
    except InputError as error:
        return Row("", source, cell_text(cells.get("id")) or None, cells, str(error))
    identity = cell_text(cells[layout.id]).strip() or None if layout.id else None
    parts = [cells[name] for name in layout.text]
    if len(parts) > 1 and isinstance(parts[-1], list):
        parts += parts.pop()
    try:
        text = "\n".join(filter(None, parts))
        if text.startswith("<") and len(text) <= MAX_TEXT_CHARACTERS and MARKUP.match(text):  # as crawlers store them
            text = page_text(text)
    except InputError as error:
        return Row("", source, identity, cells, str(error))
    except TypeError:
        return Row("", source, identity, cells, f"the field {layout.text[0]} does not hold a text")
    return Row(text, source, identity, cells, None, layout.text)


def other_cells(row: Row) -> dict[str, Any]:
    return {name: cell for name, cell in row.cells.items() if name not in row.used and name != "id"}


def cell_text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, list | dict):
        return msgspec.json.encode(value, enc_hook=str).decode()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))  # a spreadsheet holds every number as a float
    return "" if value is None else str(value)
