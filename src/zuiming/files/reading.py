"""Files and folders to rows, in order. A file that cannot be read becomes one row with the cause."""

import re
import sys
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import NamedTuple

from zuiming.cases import Source
from zuiming.errors import InputError
from zuiming.files import criminal, eurlex, tables, texts
from zuiming.files.columns import ColumnError
from zuiming.files.formats import SUFFIXES, Opened, opened, suffix_of
from zuiming.files.limits import MEGABYTE, read_whole
from zuiming.files.rows import Piece, Row
from zuiming.progress import SILENT, Progress

STANDARD_INPUT = Path("-")
_LITTER = (".", "~$", "__MACOSX")  # hidden files, and what Office and macOS leave behind


class Parcel(NamedTuple):
    """About a megabyte of input: the unit that is sent to a worker, and after which a job can resume."""

    pieces: list[Piece]
    position: int  # bytes of all the files that lie behind it

    def rows(self) -> list[Row]:
        return [row for piece in self.pieces for row in piece.rows()]


def read_rows(paths: Iterable[Path], column: str | None = None, progress: Progress = SILENT) -> Iterator[Row]:
    for parcel in read_parcels(find_files(paths, progress), column):
        yield from parcel.rows()


def find_files(paths: Iterable[Path], progress: Progress = SILENT) -> list[Path]:
    """The paths as given, with each folder replaced by the files of known kinds under it."""
    files = []
    for path in paths:
        if path != STANDARD_INPUT and not path.exists():
            raise InputError(f"{path} does not exist")
        files += _files_under(path, progress) if path.is_dir() else [path]
    return files


def read_parcels(files: Sequence[Path], column: str | None = None) -> Iterator[Parcel]:
    pieces: list[Piece] = []
    size = behind = 0
    for path in files:
        for piece, position in _file_pieces(path, column, alone=len(files) == 1):
            pieces.append(piece)
            size += piece.size
            if size >= MEGABYTE:
                yield Parcel(pieces, behind + position)
                pieces, size = [], 0
        behind += size_of(path)
    if pieces:
        yield Parcel(pieces, behind)


def size_of(path: Path) -> int:
    return path.stat().st_size if path.is_file() else 0


def _files_under(folder: Path, progress: Progress) -> list[Path]:
    found = [
        path
        for path in folder.rglob("*")
        if path.is_file() and not any(part.startswith(_LITTER) for part in path.relative_to(folder).parts)
    ]
    known = [path for path in found if suffix_of(path.name) in SUFFIXES]
    if not known:
        raise InputError(f"{folder} holds no file of a kind that zuiming reads ({' '.join(SUFFIXES)})")
    if others := sorted({path.suffix or "no suffix" for path in set(found).difference(known)}):
        count = len(found) - len(known)
        files = "1 file of another kind" if count == 1 else f"{count:,} files of other kinds"
        progress.say(f"{folder}: passed over {files} ({', '.join(others)})")
    return sorted(known, key=_natural_order)


def _natural_order(path: Path) -> tuple[list[str], str]:
    """2.txt before 10.txt, and the same on every system."""
    return [re.sub(r"\d+", lambda digits: digits[0].zfill(20), part) for part in path.parts], path.as_posix()


def _file_pieces(path: Path, column: str | None, alone: bool) -> Iterator[tuple[Piece, int]]:
    name = str(path).encode(errors="replace").decode()  # a file's name need not be valid Unicode
    size = size_of(path)
    try:
        with (
            nullcontext(sys.stdin.buffer) if path == STANDARD_INPUT else path.open("rb") as stream,
            opened(stream, name, path if size else None, column) as file,
        ):
            for piece, share in _pieces(file, column):
                yield piece, size and (stream.tell() if share is None else int(share * size))
    except InputError as error:
        if alone and isinstance(error, ColumnError):
            raise ColumnError(f"{name}: {error}") from error
        yield Row("", Source(name), error=str(error)), size
    except (OSError, EOFError, zlib.error, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or "it is damaged or cut short"
        yield Row("", Source(name), error=f"the file cannot be read: {cause}"), size


def _pieces(file: Opened, column: str | None) -> tables.Pieces:
    if labels := eurlex.labels_beside(Path(file.name)):
        return ((row, None) for row in eurlex.read_parallel(file, labels))
    if file.format == "arff":
        return ((row, None) for row in eurlex.read_arff(file))
    if file.format == "criminal":
        return ((row, None) for row in criminal.read_criminal(file))
    if file.format in texts.READERS:
        source = None if file.name == str(STANDARD_INPUT) else Source(file.name)
        return iter([(texts.DocumentFile(read_whole(file.stream), file.format, source), None)])
    return tables.READERS[file.format](file, column)
