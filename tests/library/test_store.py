import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from msgspec.structs import replace

from zuiming.cases import Case, Sentence, Source
from zuiming.library.database import FILE_NAME, LibraryError
from zuiming.library.store import Library

# Ends without any cleaning up, inside a transaction that is large enough to have reached the file.
KILLED = """
import os, sys
from zuiming.cases import Case
from zuiming.library import store

insert = store._insert
store._insert = lambda connection, case, plain: os._exit(9) if case.id == "1900" else insert(connection, case, plain)
store.Library.open(sys.argv[1]).add(Case(f"{n}" + "偷" * 2000, str(n), ("盗窃罪",)) for n in range(2000))
"""


def execute(folder, statement):
    with closing(sqlite3.connect(folder / FILE_NAME)) as connection, connection:
        return connection.execute(statement).fetchall()


def test_cases_come_back_as_they_went_in(library, cases):
    assert list(library.cases()) == cases
    assert [case.id for case in library.cases(charge="盗窃")] == ["bike", "shop"]
    assert library.charges()["盗窃罪"] == 2
    assert library.files() == {"cases.jsonl": 5}


def test_adding_twice_adds_nothing_and_writes_nothing(library, folder, cases):
    before = (folder / FILE_NAME).read_bytes()
    respelt = [replace(case, text=f" {case.text.replace('，', ',')}\r\n", id=None, source=None) for case in cases]
    assert library.add([*cases, *respelt]) == (0, 10)
    assert (folder / FILE_NAME).read_bytes() == before


def test_another_outcome_is_another_case(library, cases):
    assert library.add([replace(cases[0], id="appeal", sentence=Sentence("months", 4))]) == (1, 0)
    assert library.count() == 6


def test_an_outcome_replaces_the_lack_of_one(library):
    pending = Case("某人虚构项目骗取投资款。")
    assert library.add([pending, pending]) == (1, 1)
    assert library.add([replace(pending, charges=("诈骗罪",)), pending]) == (1, 1)
    assert [case.charges for case in library.cases() if case.text == pending.text] == [("诈骗罪",)]


def test_a_removed_case_is_not_found_and_leaves_no_text(library, folder, cases, predicted):
    assert library.similar(cases[0].text, predicted())[0].id == "bike"
    assert library.remove(["bike"]) == 1
    assert "bike" not in [case.id for case in library.similar(cases[0].text, predicted())]
    assert not any("电动自行车".encode() in path.read_bytes() for path in folder.iterdir())


def test_nothing_is_removed_if_an_id_is_unknown_or_ambiguous(library):
    library.add([Case("另一个案件", "bike", source=Source("more.csv", 2))])
    with pytest.raises(LibraryError, match="no case ' OR 1 --"):
        library.remove(["shop", "' OR 1 --"])
    with pytest.raises(LibraryError, match=r"cases\.jsonl and more\.csv"):
        library.remove(["shop", "bike"])
    assert library.count() == 6
    assert library.remove(["bike"], "more.csv") == 1
    assert library.remove(file="cases.jsonl") == 5


def test_an_open_library_sees_what_another_adds(library, folder, predicted):
    facts = "用鱼竿从窗外钓出钱包"
    assert library.similar(facts, predicted()) == []
    with Library.open(folder) as other:
        other.add([Case(facts, "rod")])
    assert library.similar(facts, predicted())[0].id == "rod"


def test_a_kill_loses_nothing_and_a_second_run_finishes(library, folder, cases, predicted):
    assert subprocess.run([sys.executable, "-c", KILLED, folder], check=False).returncode == 9
    assert (folder / f"{FILE_NAME}-journal").exists()
    with Library.open(folder) as after:
        assert after.count() == len(cases) + 1000
        assert after.similar(cases[0].text, predicted())[0].id == "bike"
        assert after.similar("偷偷", predicted())[0].id == "0"
        assert after.add(Case(f"{n}" + "偷" * 2000, str(n), ("盗窃罪",)) for n in range(2000)) == (1000, 1000)


@pytest.mark.parametrize(
    "harm",
    [
        "DELETE FROM blocks",
        "UPDATE blocks SET fingerprint = 1",
        "UPDATE blocks SET content = zeroblob(length(content))",
    ],
)
def test_a_missing_outdated_or_damaged_index_is_rebuilt(library, folder, cases, predicted, harm):
    expected, stored = library.similar(cases[2].text, predicted(抢夺罪=0.8)), execute(folder, "SELECT * FROM blocks")
    execute(folder, harm)
    assert library.similar(cases[2].text, predicted(抢夺罪=0.8)) == expected
    library.add([])
    assert execute(folder, "SELECT * FROM blocks") == stored


@pytest.mark.parametrize(
    ("change", "message"),
    [("PRAGMA user_version = 2", "format 2; upgrade"), ("PRAGMA application_id = 7", "another program's")],
)
def test_a_newer_or_foreign_file_is_refused_untouched(library, folder, change, message):
    execute(folder, change)
    before = (folder / FILE_NAME).read_bytes()
    with pytest.raises(LibraryError, match=message):
        Library.open(folder, create=True)
    assert (folder / FILE_NAME).read_bytes() == before


def test_what_is_not_a_library_is_named(tmp_path):
    with pytest.raises(LibraryError, match="is not a case library"):
        Library.open(tmp_path / "absent")
    assert not (tmp_path / "absent").exists()
    (tmp_path / FILE_NAME).write_text("not a database, though it has the name of one")
    with pytest.raises(LibraryError, match=f"cannot use .*{FILE_NAME}"):
        Library.open(tmp_path)
    with pytest.raises(LibraryError, match="is a file"):
        Library.open(tmp_path / FILE_NAME, create=True)
