"""Every download here goes to a server that the test itself runs."""

import hashlib
import io
import json
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest

from zuiming.errors import InputError, OutputError
from zuiming.evaluation.cail2018 import LabelLists
from zuiming.files import fetching
from zuiming.files.datasets import find_splits, read_cases

ARCHIVE = "attribute_charge.zip"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        body = self.server.files.get(self.path.removeprefix("/"))
        if body is None:
            self.send_error(404)
            return
        self.send_response(200)
        for name, value in ({"Content-Length": len(body)} | self.server.headers).items():
            if value is not None:
                self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with HTTPServer(("127.0.0.1", 0), Handler) as own:
        own.files, own.headers, own.asked, own.url = {}, {}, [], f"http://127.0.0.1:{own.server_port}/"
        threading.Thread(target=own.serve_forever, args=(0.01,), daemon=True).start()
        yield own
        own.shutdown()


@pytest.fixture
def refused(server, tmp_path):
    """Serve this archive, and expect an error that leaves nothing behind."""

    def run(body, message):
        server.files[ARCHIVE] = body
        with pytest.raises((InputError, OutputError), match=message):
            fetching.fetch("criminal", tmp_path / "set", server.url)
        assert not list(tmp_path.iterdir())

    return run


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return content.getvalue()


def splits(pattern, names, text):
    return {pattern.format(name): text for name in names.split()}


def test_cail2018_through_the_command(server, cli, tmp_path):
    line = json.dumps({"fact": "甲偷了车", "meta": {"accusation": ["盗窃"]}})
    members = splits("final_all_data/exercise_contest/data_{}.json", "train valid test", line)
    archive = zipped(members | {"__MACOSX/._data": ""})
    server.files = {"accu.txt": "盗窃\n".encode(), "law.txt": b"264\n", "CAIL2018_ALL_DATA.zip": archive}
    done = cli("data", "fetch", "cail2018", "--mirror", server.url, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (0, ""), done.stderr
    folder = tmp_path / "cail2018"
    assert {path.name for path in folder.iterdir()} == {"accu.txt", "law.txt", "final_all_data", "fetched.json"}
    test = find_splits(folder).test
    assert read_cases(test)[0].charges == ("盗窃",)
    assert LabelLists.find(test).ids["articles"] == {"264": 1}
    assert hashlib.sha256(archive).hexdigest() in json.loads((folder / "fetched.json").read_bytes())["sha256"].values()


def test_criminal_sets_all_find_their_charge_names(server, tmp_path):
    line = "甲 偷 车\t0\t0 1 1 1 1 2 0 1 0 1\n"
    members = splits("data/{}", "train valid test", line) | splits("data_20w/{}", "train valid test", line)
    server.files[ARCHIVE] = zipped(members | {"data/attributes": "0\t9\t盗窃\t0\n"})
    fetching.fetch("criminal", tmp_path, server.url)
    for name in ("data", "data_20w"):
        assert read_cases(find_splits(tmp_path / name).train)[0].charges == ("盗窃",)


def test_eurlex_keeps_the_first_fold_beside_its_labels(server, tmp_path):
    names = "1-10_train 1-10_test 2-10_train 10-10_test"
    server.files = {
        "eurlex_id2class.zip": zipped(splits("a/id2class_eurlex_{}.qrels", "eurovoc DC_l1", "fishing 7 1\n")),
        "eurlex_tokenstring_CV10.zip": zipped(splits("b/eurlex_tokenstring_CV{}.arff", names, '@data\n7,"fish quota"')),
    }
    fetching.fetch("eurlex", tmp_path, server.url)
    assert len(list(tmp_path.iterdir())) == 4
    assert read_cases(find_splits(tmp_path).train)[0].labels == ("fishing",)


def test_eurlex57k_is_readable_as_published(server, tmp_path):
    act = {"celex_id": "1", "title": "T", "header": "H", "recitals": "R", "main_body": ["A1", "A2"]}
    line = json.dumps(act | {"eurovoc_concepts": ["192"]}) + "\n"
    server.files["dataset.zip"] = zipped(splits("{}.jsonl", "train dev test", line * 2))
    fetching.fetch("eurlex57k", tmp_path, server.url)
    case = read_cases(find_splits(tmp_path).dev)[0]
    assert (case.text, case.labels) == ("H\nR\nA1\nA2", ("192",))


@pytest.mark.parametrize("name", ["../out", "a/../../../out", "{}/out", "C:out", "..\\out", "a/NUL.txt"])
def test_paths_that_leave_the_folder_are_refused(refused, tmp_path, name):
    refused(zipped({"data/train": "fine", name.format(tmp_path.as_posix()): "x"}), "unsafe path")


def test_a_link_becomes_a_plain_file(server, tmp_path):
    link = zipfile.ZipInfo("link")
    link.external_attr = 0o120777 << 16
    server.files[ARCHIVE] = zipped({link: ".."})
    fetching.fetch("criminal", tmp_path, server.url)
    assert (tmp_path / "link").read_bytes() == b".."


@pytest.mark.parametrize(
    ("body", "headers", "message"),
    [
        (None, {}, "404"),
        (b"", {}, "broke off"),
        (b"PK", {"Content-Length": 999}, "broke off"),
        (b"<p>Sign in", {"Content-Type": "text/html"}, "web page"),
        (b"not an archive", {}, "damaged"),
        (zipped({"a": "sound"}).replace(b"sound", b"wrong"), {}, "damaged"),
        (zipped({}), {}, "does not hold"),
        (b"PK", {"Content-Length": 1 << 40}, "over the limit"),
    ],
    ids=range(8),
)
def test_a_bad_download_leaves_nothing(server, refused, body, headers, message):
    server.headers = headers
    refused(body, message)


@pytest.mark.parametrize("limit", ["MAX_DOWNLOAD_BYTES", "MAX_CONTENT_BYTES", "MAX_MEMBERS"])
def test_limits_hold_when_no_length_is_announced(server, refused, monkeypatch, limit):
    server.headers = {"Content-Length": None}
    monkeypatch.setattr(fetching, limit, 1)
    refused(zipped({"a": "1", "b": "2"}), "the limit")


def test_a_full_disk_is_noticed_first(refused, monkeypatch):
    monkeypatch.setattr("shutil.disk_usage", lambda folder: SimpleNamespace(free=1))
    refused(zipped({"a": "1"}), "the disk has")


def test_bad_arguments_are_refused_before_any_request(server, tmp_path):
    (tmp_path / "mine.txt").write_bytes(b"mine")
    with pytest.raises(OutputError, match="not an empty folder"):
        fetching.fetch("criminal", tmp_path, server.url)
    with pytest.raises(InputError, match="choose from cail2018"):
        fetching.fetch("other", tmp_path / "new", server.url)
    with pytest.raises(InputError, match="starts with https"):
        fetching.fetch("criminal", tmp_path / "new", tmp_path.as_uri())
    assert (server.asked, [path.name for path in tmp_path.iterdir()]) == ([], ["mine.txt"])
