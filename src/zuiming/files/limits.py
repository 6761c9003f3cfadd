"""How much is read at once. Tables and JSON Lines stream, so only their lines are limited."""

from io import BytesIO
from typing import IO
from zipfile import ZipFile

from zuiming.errors import InputError

MEGABYTE = 1 << 20
MAX_LINE_BYTES = 32 * MEGABYTE
MAX_FILE_BYTES = 256 * MEGABYTE
MAX_UNPACKED_BYTES = 1024 * MEGABYTE
MAX_OPEN_TAGS = 30_000


def read_whole(stream: IO[bytes]) -> bytes:
    """All of a file whose format cannot be read piece by piece."""
    content = BytesIO()
    while block := stream.read(MEGABYTE):
        content.write(block)
        if content.tell() > MAX_FILE_BYTES:
            raise InputError(
                f"the file is over the limit of {MAX_FILE_BYTES // MEGABYTE} MB; "
                "JSON Lines, CSV and Parquet may be of any size"
            )
    return content.getvalue()


def check_line(length: int) -> None:
    if length >= MAX_LINE_BYTES:
        raise InputError(f"a line is over the limit of {MAX_LINE_BYTES // MEGABYTE} MB; the rest was not read")


def check_unpacked(content: bytes) -> None:
    """Word and Excel files are zip archives, which can be a thousand times smaller than what they hold."""
    if content.startswith(b"PK"):
        with ZipFile(BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise InputError(f"the file unpacks to more than the limit of {MAX_UNPACKED_BYTES // MEGABYTE} MB")
