import json

LINES = [
    '{"fact": "甲拿走了手机", "charges": ["[red]\\u001b[2J盗窃"]}',
    '{"fact": "甲拿走了手机。", "charges": ["诈骗"]}',
]


def test_the_table_lists_lines_without_case_text_or_markup_and_changes_nothing(cli, tmp_path):
    content = "\n".join(LINES).encode()
    (tmp_path / "cases.jsonl").write_bytes(content)
    done = cli("data", "audit", "cases.jsonl", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert "cases.jsonl:2: the same text (cases.jsonl:1)" in done.stdout
    assert "cases.jsonl:1: [red] [2J盗窃 is not a known charge" in done.stdout
    assert "手机" not in done.stdout
    assert (tmp_path / "cases.jsonl").read_bytes() == content


def test_an_unreadable_row_is_a_finding_and_exit_status_1(cli, tmp_path):
    (tmp_path / "cases.jsonl").write_text("\n".join([*LINES, "{"]), encoding="utf-8")
    done = cli("data", "audit", "cases.jsonl", "--format", "json", cwd=tmp_path)
    assert done.returncode == 1
    assert [finding["place"] for finding in json.loads(done.stdout)["findings"]["unreadable"]] == ["cases.jsonl:3"]
