"""Keeps the stored blocks in step with the stored cases."""

import zlib
from sqlite3 import Connection

from zuiming.library.blocks import BLOCK_CASES, Block
from zuiming.library.database import Database
from zuiming.library.terms import COMPARED_CHARACTERS, fingerprint
from zuiming.progress import Progress


def read_blocks(connection: Connection) -> list[Block]:
    """A block that is missing, damaged or made by another release is built in memory; reading never writes."""
    blocks = (_stored(connection, place) or _built(connection, place) for place in _places(connection))
    return [block for block in blocks if block is not None]


def store_blocks(database: Database, progress: Progress) -> None:
    with database.transaction() as connection:
        stale = [place for place in _places(connection) if _stored(connection, place) is None]
    progress.start("Indexing", len(stale))
    for place in stale:
        with database.transaction("IMMEDIATE") as connection:
            if (block := _built(connection, place)) is not None:
                content = block.to_bytes()
                connection.execute(
                    "REPLACE INTO blocks VALUES (?, ?, ?, ?)", (place, fingerprint(), zlib.crc32(content), content)
                )
        progress.advance()


def _places(connection: Connection) -> range:
    (last,) = connection.execute("SELECT coalesce(max(number), 0) FROM cases").fetchone()
    return range(last // BLOCK_CASES + 1)


def _stored(connection: Connection, place: int) -> Block | None:
    row = connection.execute(
        "SELECT checksum, content FROM blocks WHERE block = ? AND fingerprint = ?", (place, fingerprint())
    ).fetchone()
    # The compiled search does not check bounds, so it must never see a damaged block.
    return Block.from_bytes(row[1]) if row and zlib.crc32(row[1]) == row[0] else None


def _built(connection: Connection, place: int) -> Block | None:
    rows = connection.execute(
        "SELECT number, facts, charges FROM cases WHERE number BETWEEN ? AND ? ORDER BY number",
        (place * BLOCK_CASES, (place + 1) * BLOCK_CASES - 1),
    )
    cases = [(number, facts[:COMPARED_CHARACTERS], charges) for number, facts, charges in rows]
    return Block.build(*zip(*cases, strict=True)) if cases else None
