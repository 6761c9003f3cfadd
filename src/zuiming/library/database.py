"""The library's one SQLite file. The cases are the truth; `blocks` is an index that can be rebuilt from them."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from zuiming.errors import InputError
from zuiming.library.blocks import BLOCK_CASES

FORMAT = 1
FILE_NAME = "library.sqlite"

_APPLICATION_ID = int.from_bytes(b"zuim")
_WAIT_SECONDS = 60
_SCHEMA = (
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
    """CREATE TABLE cases (
        number INTEGER PRIMARY KEY,
        digest BLOB NOT NULL,  -- of the normalised facts
        id TEXT NOT NULL,
        charges TEXT NOT NULL,  -- JSON, like articles and sentence
        articles TEXT NOT NULL,
        sentence TEXT NOT NULL,
        file TEXT,
        row INTEGER,
        facts TEXT NOT NULL,
        UNIQUE (digest, charges, sentence)
    )""",
    "CREATE INDEX cases_by_id ON cases (id)",
    """CREATE TABLE blocks (
        block INTEGER PRIMARY KEY,
        fingerprint INTEGER NOT NULL,
        checksum INTEGER NOT NULL,
        content BLOB NOT NULL
    )""",
    # A block's index goes in the same transaction as any change to its cases, so it can be missing but never wrong.
    *(
        f"""CREATE TRIGGER after_{change.lower()} AFTER {change} ON cases
        BEGIN DELETE FROM blocks WHERE block = {row}.number / {BLOCK_CASES}; END"""
        for change, row in (("INSERT", "new"), ("UPDATE", "old"), ("DELETE", "old"))
    ),
)


class LibraryError(InputError):
    """A library is missing, damaged, too new or cannot be written."""


class Database:
    def __init__(self, folder: Path, create: bool) -> None:
        self.file = folder / FILE_NAME
        missing = f"{folder} is not a case library: make one with `zuiming library add FILE --library {folder}`"
        if create and not folder.is_file():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        elif not self.file.is_file():
            raise LibraryError(f"{folder} is a file, and a library is a folder" if folder.is_file() else missing)
        with self._explained():
            self._connection = sqlite3.connect(self.file, _WAIT_SECONDS, isolation_level=None, check_same_thread=False)
            self._connection.execute("PRAGMA secure_delete = ON")  # a removed case leaves no text in the file
        with self.transaction("IMMEDIATE" if create else "DEFERRED") as connection:
            if connection.execute("SELECT 1 FROM sqlite_master").fetchone() is None:
                if not create:
                    raise LibraryError(missing)
                for statement in _SCHEMA:
                    connection.execute(statement)
            self._check_format()

    @contextmanager
    def transaction(self, kind: Literal["DEFERRED", "IMMEDIATE"] = "DEFERRED") -> Iterator[sqlite3.Connection]:
        """DEFERRED reads one state of the file; IMMEDIATE also keeps other writers waiting."""
        with self._explained(), self._connection as connection:
            connection.execute(f"BEGIN {kind}")
            yield connection

    def close(self) -> None:
        self._connection.close()

    def _check_format(self) -> None:
        application, version = self._connection.execute(
            "SELECT * FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if application != _APPLICATION_ID:
            raise LibraryError(f"{self.file} is another program's database")
        if version > FORMAT:
            raise LibraryError(f"{self.file} has library format {version}; upgrade zuiming, which reads up to {FORMAT}")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            # SQLite's message for undecodable text quotes it.
            raise LibraryError(f"cannot use {self.file}: {str(error).partition(' with text')[0]}") from None
