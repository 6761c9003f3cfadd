import json

import pytest

from zuiming.library.store import Library

# Model-written.
JUDGMENT = """某某市某某区人民法院
刑事判决书
（2020）浙0101刑初12号
公诉机关某某区人民检察院。
被告人吴某，男，1990年1月1日出生。因本案于2020年1月5日被刑事拘留。
经审理查明，2020年1月2日，被告人吴某翻窗进入被害人家中，窃得笔记本电脑一台，价值5200元。
本院认为，被告人吴某入户盗窃，其行为已构成盗窃罪。依照《中华人民共和国刑法》第二百六十四条之规定，判决如下：
被告人吴某犯盗窃罪，判处有期徒刑八个月，并处罚金二千元。
如不服本判决，可在十日内提出上诉。
"""
TABLE = """编号,案情,罪名,刑期
A1,冒充客服骗取他人转账三万元,诈骗,一年六个月
A2,,诈骗,3
A3,\x1b[2J[red]持棍将人打伤,故意伤害,9
"""


@pytest.fixture
def inputs(tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "判决.txt").write_bytes(JUDGMENT.encode("gbk"))
    (tmp_path / "in" / "table.csv").write_bytes(TABLE.encode("utf-8-sig"))
    return tmp_path / "in"


def test_judgments_and_tables_are_added_once_with_their_outcomes(cli, inputs, folder):
    first = cli("library", "add", inputs, "--library", folder)
    assert (first.returncode, first.stdout.partition(";")[0]) == (1, "3 added, 0 already there, 1 failed")
    assert "table.csv:3: the text is empty" in first.stderr
    assert cli("library", "add", inputs, "--library", folder).stdout.startswith("0 added, 3 already there")
    with Library.open(folder) as library:
        (fraud,), (theft,) = library.cases(id="A1"), library.cases(charge="盗窃罪")
    assert (fraud.charges, fraud.sentence.months) == (("诈骗罪",), 18)
    assert (theft.sentence.months, theft.articles) == (8, ("264",))
    assert "刑初12号" in theft.id
    assert "翻窗" in theft.text
    assert "判处" not in theft.text

    shown = cli("library", "list", "--library", folder, "--charge", "故意伤害").stdout
    assert "[red]" in shown
    assert "\x1b" not in shown
    assert "A1" not in shown
    assert " 9 months " in shown
    assert cli("library", "list", "--library", folder, "--charge", "盗切").returncode == 2


def test_a_listed_library_can_be_added_to_another(cli, library, folder, tmp_path, cases):
    listed = cli("library", "list", "--library", folder, "--format", "jsonl").stdout
    assert cli("library", "add", "-", "--library", tmp_path / "copy", stdin=listed.encode()).returncode == 0
    with Library.open(tmp_path / "copy") as copy:
        for copied, case in zip(copy.cases(), cases, strict=True):
            assert (copied.id, copied.text, copied.charges, copied.sentence) == (
                case.id,
                case.text,
                case.charges,
                case.sentence,
            )


def test_removing_needs_a_choice(cli, library, folder):
    assert cli("library", "remove", "--library", folder).returncode == 2
    assert cli("library", "remove", "grab", "knife", "--library", folder).stdout.startswith("2 removed")
    counted = cli("library", "list", "--library", folder, "--by", "charge", "--format", "jsonl").stdout
    assert list(map(json.loads, counted.splitlines())) == [
        {"charge": "盗窃罪", "cases": 2},
        {"charge": "危险驾驶罪", "cases": 1},
    ]


def test_a_missing_input_makes_no_library(cli, folder):
    done = cli("library", "add", "absent.csv", "--library", folder)
    assert (done.returncode, done.stderr.strip()) == (2, "zuiming: absent.csv does not exist")
    assert not folder.exists()


def test_predict_lists_similar_cases_as_python_does(cli, model, library, folder):
    facts = "被告人周某夜间撬锁，盗走电动自行车一辆。"
    record = json.loads(cli("predict", "--text", facts, "--library", folder, "--format", "jsonl").stdout)
    assert record["similar"][0]["id"] == "bike"
    assert record == model.predict(facts, library=library).to_dict()
