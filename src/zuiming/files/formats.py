"""What a file holds. Names mislead: court sites serve pages as .doc, and CAIL2018's .json files are JSON Lines."""

import gzip
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from io import BufferedReader, RawIOBase
from pathlib import Path, PurePath
from typing import IO, Any, cast

from zuiming.errors import InputError
from zuiming.files.columns import names_text
from zuiming.files.decoding import encoding_of
from zuiming.files.limits import MAX_LINE_BYTES
from zuiming.files.pages import MARKUP

SUFFIXES = {
    **dict.fromkeys((".txt", ".md"), "text"),
    **dict.fromkeys((".html", ".htm"), "html"),
    **dict.fromkeys((".doc", ".docx", ".wps"), "word"),
    **dict.fromkeys((".xlsx", ".xlsm", ".xls", ".et", ".ods"), "workbook"),
    **dict.fromkeys((".csv", ".tsv"), "separated"),
    **dict.fromkeys((".jsonl", ".ndjson"), "json lines"),
    ".json": "json",
    ".pdf": "pdf",
    ".parquet": "parquet",
    ".arff": "arff",
}
HEADER_ROWS = 30  # how far down a table's header may stand

_SAMPLE_BYTES = 1 << 16
_OFFICE = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
_JSON_LIST = re.compile(r'\[\s*[{"\]]')
_JSON_OBJECT = re.compile(r'\{\s*"')
_JSON_LINES = re.compile(r"\{[ \t]*\S[^\n]*\n(?:\s*\n)?\{")
_CRIMINAL = re.compile(r"[^\t\n]*\t\d+\t[012](?: [012]){9}\s")


@dataclass
class Opened:
    name: str
    path: Path | None  # where its bytes lie as they are read: not for a pipe or a compressed file
    stream: IO[bytes]
    format: str
    encoding: str = ""
    head: str = ""  # the first lines of a text format


def suffix_of(name: str) -> str:
    return PurePath(name.lower().removesuffix(".gz")).suffix


@contextmanager
def opened(stream: IO[bytes], name: str, path: Path | None, column: str | None) -> Iterator[Opened]:
    with ExitStack() as stack:
        sample = stream.read(_SAMPLE_BYTES)
        if sample.startswith(b"\x1f\x8b"):
            unpacked = stack.enter_context(gzip.open(_rewound(sample, stream)))
            stream, path = cast(IO[bytes], unpacked), None
            sample = stream.read(_SAMPLE_BYTES)
        if not sample:
            raise InputError("the input is empty")
        named = SUFFIXES.get(suffix_of(name))
        if binary := _binary_format(sample, named):
            yield Opened(name, path, _rewound(sample, stream), binary)
            return
        whole = sample
        if len(sample) == _SAMPLE_BYTES:  # two lines at least, to tell JSON Lines from JSON
            whole = sample = sample + stream.readline(MAX_LINE_BYTES) + stream.readline(MAX_LINE_BYTES)
            if len(sample) % 2 and sample.endswith(b"\n"):  # this may be half a character of UTF-16
                whole = sample[:-1]
        encoding = encoding_of(whole)
        head = whole.decode(encoding, "replace").lstrip("\ufeff").lstrip()
        yield Opened(name, path, _rewound(sample, stream), _text_format(head, named, column), encoding, head)


def separator_of(head: str, column: str | None, most_rows: int = HEADER_ROWS) -> str | None:
    """The separator under which one of the first lines is a header."""
    for line in [line for line in head.splitlines() if line.strip()][:most_rows]:
        for separator in sorted(",\t;|，", key=line.count, reverse=True):
            if names_text([cell.strip(' "') for cell in line[:10_000].split(separator)], column):
                return separator
    return None


def _binary_format(sample: bytes, named: str | None) -> str | None:
    if sample.startswith(b"%PDF-"):
        return "pdf"
    if sample.startswith(b"PAR1"):
        return "parquet"
    if not sample.startswith(_OFFICE):
        return named if named in ("pdf", "parquet") else None
    if _ENCRYPTED in sample:
        raise InputError("the file is encrypted; save a copy without the password")
    if named in ("word", "workbook"):
        return named
    if b"xl/" in sample or b"word/" in sample:
        return "word" if b"word/" in sample else "workbook"
    raise InputError("the file is an archive or an Office file of another kind; unpack it, or give it its usual suffix")


def _text_format(head: str, named: str | None, column: str | None) -> str:
    if _JSON_LIST.match(head):
        return "json"
    if named == "json" or (named != "json lines" and _JSON_OBJECT.match(head)):
        return "json lines" if _JSON_LINES.match(head) else "json"
    if named in ("json lines", "separated", "html", "arff"):
        return named
    if head.startswith("{\\rtf"):
        raise InputError("the file is RTF; save it as .docx")
    if MARKUP.match(head) and named != "workbook":
        return "html"
    if _CRIMINAL.match(head):
        return "criminal"
    separator = separator_of(head, column, most_rows=3)
    first = head.partition("\n")[0]
    if (
        separator
        and separator != "，"
        and (column or named == "workbook" or (separator in first and "。" not in first))
    ):
        return "separated"
    return named if named in ("word", "workbook") else "text"


class _Rewound(RawIOBase):
    """A stream with its first bytes put back, since a pipe cannot seek."""

    def __init__(self, start: bytes, rest: IO[bytes]) -> None:
        self._start, self._rest = memoryview(start), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        block = self._start[: len(buffer)] or self._rest.read(len(buffer))
        self._start = self._start[len(buffer) :]
        buffer[: len(block)] = block
        return len(block)


def _rewound(start: bytes, rest: IO[bytes]) -> IO[bytes]:
    return BufferedReader(_Rewound(start, rest), _SAMPLE_BYTES)
