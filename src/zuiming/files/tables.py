"""Files that hold a case in each row. Each reader yields its pieces with the share of the file read, if it knows."""

import csv
from collections.abc import Callable, Iterable, Iterator, Sequence
from io import BytesIO
from itertools import chain, islice, zip_longest
from typing import IO, Any

import msgspec

from zuiming.cases import Source
from zuiming.errors import InputError
from zuiming.files.columns import ColumnError, layout_of, names_text, unknown_column
from zuiming.files.decoding import UNDECODABLE, decode, is_damaged, text_lines
from zuiming.files.formats import HEADER_ROWS, Opened, separator_of
from zuiming.files.limits import MAX_LINE_BYTES, MEGABYTE, check_line, check_unpacked, read_whole
from zuiming.files.rows import JsonLines, Piece, Row, cell_text, json_value, row_of
from zuiming.files.texts import parsing

Pieces = Iterator[tuple[Piece, float | None]]
_Cells = tuple[int, Sequence[Any] | InputError]  # a row's number, and its cells or what is wrong with it

_PARQUET_BATCH = 256


def _json_lines(file: Opened, column: str | None) -> Pieces:
    line = 1
    for block in _utf8_blocks(file.stream, file.encoding):
        yield JsonLines(block, file.name, line, column), None
        line += block.count(b"\n")


def _utf8_blocks(stream: IO[bytes], encoding: str) -> Iterator[bytes]:
    if encoding != "utf_8_sig":
        yield from (line.encode(errors="surrogatepass") for line in text_lines(stream, encoding))
        return
    while block := stream.read(MEGABYTE):
        rest = stream.readline(MAX_LINE_BYTES)
        if len(rest) == MAX_LINE_BYTES:
            yield block[: block.rfind(b"\n") + 1]
        check_line(len(rest))
        yield block + rest


def _json(file: Opened, column: str | None) -> Pieces:
    try:
        items = _json_items(json_value(decode(read_whole(file.stream)).encode()), column)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"the file is not valid JSON ({error})") from error
    for number, item in enumerate(items, 1):
        yield row_of(item, Source(file.name, number), column), number / len(items)


def _json_items(value: Any, column: str | None) -> list[Any]:
    """The cases of a list, of a single case, of {"data": [...]} or of an object keyed by id."""
    if isinstance(value, list):
        return value
    if isinstance(value, dict) and not names_text(value, column):
        lists = [field for field in value.values() if isinstance(field, list) and field and isinstance(field[0], dict)]
        if len(lists) == 1:
            return lists[0]
        if all(isinstance(field, dict) for field in value.values()):
            return [{"id": key} | field for key, field in value.items()]
    return [value]


def _separated(file: Opened, column: str | None) -> Pieces:
    csv.field_size_limit(MAX_LINE_BYTES)
    separator = separator_of(file.head, column) or max(",\t;|", key=file.head[:1000].count)
    for row in _table(_separated_cells(text_lines(file.stream, file.encoding), separator), file.name, column):
        yield row, None


def _separated_cells(lines: Iterable[str], separator: str) -> Iterator[_Cells]:
    """Strictly, so that an unclosed quote is reported and does not swallow the next rows in silence."""
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        number = reader.line_num + 1
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            yield number, InputError(f"lines {number} to {reader.line_num} have a quote out of place ({error})")
        else:
            yield number, InputError(f"the row is {UNDECODABLE}") if is_damaged("".join(cells)) else cells


def _workbook(file: Opened, column: str | None) -> Pieces:
    """Every visible sheet that has a text column."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    content = read_whole(file.stream)
    refusals = []
    with parsing("an Excel workbook"):
        check_unpacked(content)
        book = CalamineWorkbook.from_filelike(BytesIO(content))
        names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        for index, name in enumerate(names):
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            cells = enumerate(sheet.iter_rows() if sheet.height else (), 1)
            try:
                for done, row in enumerate(_table(cells, f"{file.name}[{name}]" if index else file.name, column), 1):
                    yield row, (index + done / sheet.height) / len(names)
            except _NoHeader as refusal:
                refusals.append(refusal)
    if refusals and len(refusals) == len(names):
        raise refusals[0]


def _parquet(file: Opened, column: str | None) -> Pieces:
    from pyarrow.parquet import ParquetFile

    with parsing("a Parquet file"):
        table = ParquetFile(file.path or BytesIO(read_whole(file.stream)), buffer_size=MEGABYTE, pre_buffer=False)
        with table:
            layout_of(tuple(table.schema_arrow.names), column)
            total = table.metadata.num_rows
            batches = table.iter_batches(_PARQUET_BATCH, use_threads=False)
            for number, cells in enumerate(chain.from_iterable(batch.to_pylist() for batch in batches), 1):
                yield row_of(cells, Source(file.name, number), column), number / total


class _NoHeader(ColumnError):
    pass


def _table(numbered: Iterable[_Cells], file: str, column: str | None) -> Iterator[Row]:
    filled = (
        (number, cells)
        for number, cells in numbered
        if isinstance(cells, InputError) or any(cell_text(cell).strip() for cell in cells)
    )
    header = _header(filled, column)
    names = _distinct(header)
    unnamed = {name for name, cell in zip(names, header, strict=True) if not cell.strip()}
    for number, cells in filled:
        source = Source(file, number)
        if isinstance(cells, InputError):
            yield Row("", source, error=str(cells))
        elif any(cells[len(names) :]):
            yield Row("", source, error=f"the row has {len(cells)} cells and the header {len(names)}; quote its text")
        elif list(cells) != header:  # files that were joined repeat their header
            named = zip_longest(names, cells[: len(names)], fillvalue="")
            yield row_of({name: cell for name, cell in named if cell != "" or name not in unnamed}, source, column)


def _header(rows: Iterator[_Cells], column: str | None) -> list[str]:
    """Read past any title, up to the first row that names a text column."""
    passed: list[list[str]] = []
    for _, cells in islice(rows, HEADER_ROWS):
        if isinstance(cells, InputError):
            raise cells
        header = [cell_text(cell) for cell in cells]
        if names_text(header, column):
            layout_of(tuple(name.strip() for name in header), column)
            return header
        passed.append(header)
    raise _NoHeader(unknown_column(max(passed, key=lambda cells: sum(map(bool, cells)), default=[]), column))


def _distinct(header: list[str]) -> list[str]:
    """A column without a name of its own is known by its number."""
    names: dict[str, None] = {}
    for number, cell in enumerate(header, 1):
        name = cell.strip()
        names[name if name and name not in names else f"#{number} {name}".strip()] = None
    return list(names)


READERS: dict[str, Callable[[Opened, str | None], Pieces]] = {
    "json lines": _json_lines,
    "json": _json,
    "separated": _separated,
    "workbook": _workbook,
    "parquet": _parquet,
}
