"""Rows of cells to CSV and .xlsx that Excel opens as they are meant, with no cell taken for a formula."""

import csv
import re
from collections.abc import Iterable, Sequence
from io import TextIOWrapper
from itertools import chain, islice
from tempfile import TemporaryDirectory
from typing import IO, Any

from zuiming.files.rows import cell_text

# Excel's limits. It would spill a longer CSV cell into the next rows.
LONGEST_CELL = 32_767
SHEET_ROWS = 1_048_576
_EXACT_NUMBERS = 10**15

_CUT = "…[cut]"
_FORMULA = re.compile(r"(?![+-]?[\d.]+(?:e[+-]\d+)?\Z)(?:[\t\r]|\s*[=+\-@＝＋－＠])")
_WIDE = {"predicted_charges", "alternatives", "notes", "defendant_charges", "court_charges", "court_verdict"}


def write_csv(stream: IO[bytes], header: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """With the byte-order mark without which Excel reads UTF-8 as the local code page."""
    text = TextIOWrapper(stream, "utf-8-sig", newline="")
    try:
        csv.writer(text).writerows(map(_csv_cell, cells) for cells in chain([header], rows))
    finally:
        text.detach()


def _csv_cell(cell: Any) -> Any:
    if type(cell) is not str:
        return cell if cell is None or isinstance(cell, int) else _csv_cell(cell_text(cell))
    cell = _fitted(cell)
    return cell if cell[:1].isalnum() or not _FORMULA.match(cell) else f"'{cell}"


def write_xlsx(stream: IO[bytes], header: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Rows that one sheet cannot hold go on to the next."""
    from xlsxwriter import Workbook

    rows = iter(rows)
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        book = Workbook(stream, {"constant_memory": True, "tmpdir": scratch, "use_zip64": True})
        bold = book.add_format({"bold": True})
        while (first := list(islice(rows, 1))) or not book.worksheets():
            sheet = book.add_worksheet()
            sheet.set_row(0, None, bold)
            sheet.freeze_panes(1, 1)
            for column, name in enumerate(header):
                sheet.set_column(column, column, 32 if name in _WIDE else 18)
            for number, cells in enumerate(chain([header], first, islice(rows, SHEET_ROWS - 2))):
                _write_row(sheet, number, cells)
            sheet.autofilter(0, 0, number, len(header) - 1)
        book.close()


def _write_row(sheet: Any, number: int, cells: Sequence[Any]) -> None:
    for column, cell in enumerate(cells):
        if isinstance(cell, bool):
            sheet.write_boolean(number, column, cell)
        elif isinstance(cell, int | float) and abs(cell) < _EXACT_NUMBERS:
            sheet.write_number(number, column, cell)
        elif text := _fitted(cell_text(cell)):
            # XlsxWriter copies a string of this shape into the sheet as XML.
            sheet.write_string(number, column, f"{text} " if text.endswith("</r>") else text)


def _fitted(text: str) -> str:
    """Excel counts a rare character as two, and one place is kept for a guard."""
    if 2 * len(text) < LONGEST_CELL or len(units := text.encode("utf-16-le")) < 2 * LONGEST_CELL:
        return text
    return units[: 2 * (LONGEST_CELL - 1 - len(_CUT))].decode("utf-16-le", "ignore") + _CUT
