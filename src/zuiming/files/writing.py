"""Records to JSON Lines, CSV and .xlsx.

Results are first encoded as lines of JSON. A table is made from them at the end, when all its columns are known.
"""

import os
import stat
from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any, Literal

import msgspec

from zuiming.cases import Prediction
from zuiming.errors import OutputError
from zuiming.files.cells import RESULT_COLUMNS, cells_of
from zuiming.files.reading import STANDARD_INPUT
from zuiming.files.rows import Row, other_cells
from zuiming.files.spreadsheets import write_csv, write_xlsx

Format = Literal["jsonl", "csv", "xlsx"]
MAX_COLUMNS = 2000

_ENCODER = msgspec.json.Encoder(enc_hook=str)


class Tally(msgspec.Struct):
    rows: int = 0
    errors: int = 0
    columns: list[str] = []

    def add(self, other: "Tally") -> None:
        self.rows += other.rows
        self.errors += other.errors
        self.columns = list(dict.fromkeys([*self.columns, *other.columns]))
        if len(self.columns) > MAX_COLUMNS:
            raise OutputError(f"the input has more than {MAX_COLUMNS:,} different columns; write JSON Lines instead")


class Encoded(msgspec.Struct):
    lines: bytes
    tally: Tally


def encode(results: Iterable[tuple[Row, Prediction]], format: Format) -> Encoded:
    items: list[Any] = []
    columns: dict[str, Any] = {}
    errors = 0
    for row, prediction in results:
        errors += prediction.status == "error"
        if format == "jsonl":
            prediction.columns = other_cells(row) or None
            items.append(prediction)
        else:
            items.append(cells_of(prediction, row.cells))
            columns |= items[-1]
    return Encoded(_ENCODER.encode_lines(items), Tally(len(items), errors, list(columns)))


def write_stream(parts: Iterable[Encoded], format: Format, stream: IO[bytes]) -> Tally:
    """JSON Lines appear as they are finished, and a table at the end."""
    if format == "jsonl":
        return _write_lines(parts, stream)
    with TemporaryFile() as lines:
        tally = _write_lines(parts, lines)
        lines.seek(0)
        write_table(lines, tally.columns, format, stream)
    return tally


def _write_lines(parts: Iterable[Encoded], stream: IO[bytes]) -> Tally:
    tally = Tally()
    for part in parts:
        stream.write(part.lines)
        stream.flush()
        tally.add(part.tally)
    return tally


def write_table(lines: Iterable[bytes], columns: Sequence[str], format: Format, stream: IO[bytes]) -> None:
    header = [name for name in RESULT_COLUMNS if name in columns or name in ("id", "status")]
    header += [name for name in columns if name not in RESULT_COLUMNS]
    rows = (list(map(msgspec.json.decode(line).get, header)) for line in lines)
    (write_xlsx if format == "xlsx" else write_csv)(stream, header, rows)
    stream.flush()


def check_not_an_input(output: Path | int, inputs: Iterable[Path]) -> None:
    """By what the files are, not what they are called, so that links and the shell's redirections count too."""
    if isinstance(output, Path) and not output.exists():
        return
    target = _status(output)
    if stat.S_ISREG(target.st_mode):
        for path in inputs:
            if os.path.samestat(target, _status(0 if path == STANDARD_INPUT else path)):
                raise OutputError(f"the output would overwrite the input {path}; write it somewhere else")


def _status(file: Path | int) -> os.stat_result:
    return file.stat() if isinstance(file, Path) else os.fstat(file)
