import csv
import io
import json
import re
import subprocess
import sys
import tempfile

import httpx
import pytest

DRINK = "被告人孙某酒后驾驶轿车被查获，血液中乙醇含量为160mg/100ml。"


def test_python_the_command_and_http_give_the_same_record(model, cli, theft):
    texts = [theft, "", "今天天气很好，我们去公园散步。", "𠮷" + DRINK]
    command = [sys.executable, "-m", "zuiming", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+", server.stderr.readline())[0]
            with httpx.Client(base_url=address, timeout=60, trust_env=False) as client:
                served = client.post("/v1/predict", json={"texts": texts, "top": 3, "explain": True}).json()
                plain = client.post("/v1/predict", json={"texts": [theft]}).json()
                client.post(f"/v1/predict?{theft}", json={"texts": theft})
        finally:
            server.terminate()
        assert server.stderr.read() == ""
    options = [part for text in texts for part in ("--text", text)]
    printed = cli("predict", *options, "--top", 3, "--explain", "--format", "jsonl").stdout
    expected = [model.predict(text, top=3, explain=True).to_dict() for text in texts]
    assert served == {"predictions": expected}
    assert list(map(json.loads, printed.splitlines())) == expected
    assert plain == {"predictions": [model.predict(theft).to_dict()]}
    assert expected[1]["status"] == "error"


@pytest.mark.parametrize("count", [0, 1, 17, 250])
def test_a_batch_of_any_size_keeps_its_order(client, model, library, theft, count):
    texts = [(theft, DRINK, " ")[number % 3] for number in range(count)]
    expected = [record.to_dict() for record in model.predict_many(texts, library=library)]
    assert client.post("/v1/predict", json={"texts": texts}).json() == {"predictions": expected}


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ('{"texts": "机密"}'.encode(), 422, "Expected `array`"),
        ('{"texts": ["机密", 3]}'.encode(), 422, "texts[1]"),
        ('{"texts": [], "机密": 1}'.encode(), 422, "unknown field"),
        (b'{"text": "x"}', 422, "unknown field `text`"),
        ('{"texts": ["机密"], "top": 0}'.encode(), 422, ">= 1"),
        ('{"texts": ["机密'.encode(), 400, "not valid JSON"),
        ('{"texts": ["机密"]}'.encode("gbk"), 400, "UTF-8"),
        (rb'{"texts": ["\ud800"]}', 400, "not valid JSON"),
        (b"", 400, "not valid JSON"),
    ],
)
def test_a_bad_body_is_refused_by_its_cause_and_not_quoted(client, body, status, cause):
    response = client.post("/v1/predict", content=body)
    assert response.status_code == status
    assert cause in response.json()["detail"]
    assert "机密" not in response.text


def test_a_body_saved_by_notepad_is_read(client, theft):
    response = client.post("/v1/predict", content=json.dumps({"texts": [theft]}).encode("utf-8-sig"))
    assert response.json()["predictions"][0]["charges"][0]["name"] == "盗窃罪"


def test_a_document_is_answered_under_its_own_name(client, model, library, theft):
    (record,) = client.post("/v1/file", files={"file": ("../案情.txt", theft.encode("gbk"))}).json()["predictions"]
    assert record == model.predict(theft, library=library).to_dict() | {"source": {"file": "../案情.txt"}}


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_a_table_comes_back_as_a_table(client, theft, workbook_rows, format):
    table = f"编号,经过,备注\n1,{theft},=1+1\n2,,\n3,{DRINK},x\n".encode("gbk")
    response = client.post("/v1/file", files={"file": ("案件.csv", table)}, data={"format": format, "column": "经过"})
    if format == "csv":
        header, *rows = csv.reader(io.StringIO(response.content.decode("utf-8-sig")))
    else:
        header, *rows = workbook_rows(response.content)
    columns = dict(zip(header, zip(*rows, strict=True), strict=True))
    assert columns["predicted_charges"] == ("盗窃罪", "", "危险驾驶罪")
    assert columns["备注"][0].endswith("=1+1")
    assert set(columns["source_file"]) == {"案件.csv"}


def test_file_errors_name_their_cause_and_leave_no_file_behind(start, theft, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    client = start()
    unnamed = client.post("/v1/file", files={"file": ("a.csv", f"甲,乙\n1,{theft}")})
    assert (unnamed.status_code, unnamed.json()["code"]) == (422, "column")
    assert unnamed.json()["detail"].startswith("no column is named")
    (damaged,) = client.post("/v1/file", files={"file": ("a.pdf", b"%PDF-1.4 cut")}).json()["predictions"]
    assert (damaged["status"], damaged["notes"]) == ("error", ["the file is damaged, or is not a PDF"])
    wrong = client.post("/v1/file", files={"file": ("a.txt", theft)}, data={"top": "机密"})
    assert (wrong.status_code, wrong.json()["detail"][:4]) == (422, "top:")
    assert "机密" not in wrong.text
    assert client.post("/v1/file", files={"file": ("a.txt", theft)}, data={"format": "xlsx"}).content[:2] == b"PK"
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == []


def test_cards_and_stored_cases_can_be_looked_up(client):
    card = client.get("/v1/charges/贩卖毒品").json()
    assert (card["name"], card["articles"], card["written_by"]) == ("走私、贩卖、运输、制造毒品罪", ["347"], "model")
    assert client.get("/v1/charges/机密").json() == {"code": "not_found", "detail": "no charge of that name has a card"}
    assert "ambiguous" in client.get("/v1/charges/走私罪").json()["detail"]
    assert client.get("/v1/library/cases", params={"id": "long"}).json()["cases"][0]["text"].endswith("到此为止。")
    assert client.get("/v1/model").json()["library_cases"] == 3


def test_schemathesis_finds_no_server_error_and_no_undescribed_answer(client, tmp_path):
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
    command = [sys.executable, "-m", "schemathesis.cli", "run", str(client.base_url.join("/openapi.json"))]
    options = ["--checks", checks, "--max-examples", "25", "--seed", "1", "--phases", "examples,coverage,fuzzing"]
    done = subprocess.run([*command, *options], cwd=tmp_path, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "Tested: 6" in done.stdout
