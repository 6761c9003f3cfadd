"""Bytes to text."""

from collections.abc import Iterator
from io import TextIOWrapper
from typing import IO

from charset_normalizer import from_bytes

from zuiming.errors import InputError
from zuiming.files.limits import MAX_LINE_BYTES, check_line

UNDECODABLE = "not text in UTF-8, GBK or UTF-16"


def encoding_of(sample: bytes) -> str:
    """A sample that fits no encoding counts as UTF-8, so that one damaged line does not cost the others."""
    # The default threshold turns away a fifth of real GBK facts as noise.
    matches = from_bytes(sample, cp_isolation=["utf_8", "gb18030", "utf_16", "utf_32"], threshold=1.0)
    fitting = [encoding for match in matches for encoding in match.could_be_from_charset]
    return "utf_8_sig" if not fitting or "utf_8" in fitting else fitting[0]  # GBK is hardly ever valid UTF-8


def decode(content: bytes) -> str:
    try:
        return content.decode(encoding_of(content)).lstrip("\ufeff")
    except UnicodeDecodeError as error:
        raise InputError(f"the file is {UNDECODABLE}") from error


def text_lines(stream: IO[bytes], encoding: str) -> Iterator[str]:
    """Lines with their ends. Damaged bytes become lone surrogates, which `is_damaged` finds."""
    with TextIOWrapper(stream, encoding, errors="surrogateescape", newline="") as text:
        while line := text.readline(MAX_LINE_BYTES):
            check_line(len(line))
            yield line


def is_damaged(text: str) -> bool:
    try:
        text.encode("utf-16-le")
    except UnicodeEncodeError:
        return True
    return False
