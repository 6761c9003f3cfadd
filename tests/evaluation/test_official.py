import math

import pytest

from zuiming.cases import Case, Sentence, Source
from zuiming.errors import InputError
from zuiming.evaluation import cail2018, lawbench
from zuiming.evaluation.cail2018 import LabelLists
from zuiming.files.datasets import read_cases

HUNTING = "非法猎捕、杀害珍贵、濒危野生动物"
TRADING = "非法收购、运输、出售珍贵、濒危野生动物、珍贵、濒危野生动物制品"
CHARGES = [
    "诈骗",
    "盗窃",
    "合同诈骗",
    "爆炸",
    "走私、贩卖、运输、制造毒品",
    HUNTING,
    TRADING,
    "走私",
    "妨害公务",
    "经济犯",
]
LISTS = LabelLists(CHARGES, ["266", "264", "133", "347"])


def answer(accusation=(), articles=(), imprisonment=0):
    return {"accusation": list(accusation), "articles": list(articles), "imprisonment": imprisonment}


def test_ids_are_line_numbers_from_one(record):
    prediction = record("盗窃罪", "经济犯罪", "诈骗罪", selected=2, articles=["133-1", "133", "264"], term=(7, 4, 12))
    assert LISTS.answer(prediction, "") == answer([2, 10], [3, 2], 7)
    assert LISTS.answer(record(term="life"), "") == answer(imprisonment=-1)
    assert LISTS.answer(record(), "") == answer(imprisonment=-3)


def test_a_newer_charge_gives_way_to_the_best_listed_one(record):
    assert LISTS.answer(record("袭警罪", "妨害公务罪", "盗窃罪"), "")["accusation"] == [9]


@pytest.mark.parametrize(("facts", "number"), [("甲猎捕并杀害野生动物", 6), ("甲收购并出售野生动物制品", 7)])
def test_the_facts_choose_between_two_merged_charges(record, facts, number):
    assert LISTS.answer(record("危害珍贵、濒危野生动物罪"), facts)["accusation"] == [number]


def test_an_absent_label_scores_one_and_an_id_out_of_range_is_ignored():
    cases = [Case("", charges=("[走私、贩卖、运输、制造]毒品",)), Case("", charges=("盗窃",))]
    figures = cail2018.score(cases, [answer([5, 0, 99]), answer([1])], LISTS)["charges"].figures
    assert figures == {"micro_f1": 50, "macro_f1": 80, "score": 65}


@pytest.mark.parametrize(
    ("gold", "said", "points"),
    [("life", -1, 100), ("death", -2, 100), ("death", -1, 0), ("life", 300, 0), (0, 0, 100), (0, -1, 0), (9, 12, 80)],
)
def test_cail_terms(gold, said, points):
    case = Case("", sentence=Sentence("months", gold) if isinstance(gold, int) else Sentence(gold))
    assert cail2018.score([case], [answer(imprisonment=said)], LISTS)["term"].figures == {"score": points}


def test_a_gold_label_off_the_list_is_named_with_its_line():
    with pytest.raises(InputError, match=r"a\.json:4: 袭警 is not among"):
        cail2018.score([Case("", charges=("袭警罪",), source=Source("a.json", 4))], [answer()], LISTS)


def test_lists_are_found_above_the_data_as_windows_saves_them(tmp_path):
    with pytest.raises(InputError, match=r"accu\.txt and law\.txt"):
        LabelLists.find(tmp_path)
    (tmp_path / "accu.txt").write_bytes("诈骗\r\n盗窃\r\n".encode("utf-8-sig"))
    (tmp_path / "law.txt").write_bytes(b"266\r\n264")
    found = LabelLists.find(tmp_path / "contest" / "data_test.json")
    assert found.ids == {"charges": {"诈骗": 1, "盗窃": 2}, "articles": {"266": 1, "264": 2}}


def test_real_gold_sent_through_the_export_scores_100(shared, record):
    lists = LabelLists.find(shared / "data/cail")
    cases = [case for case in read_cases(shared / "data/cail/dev.jsonl") if case.articles and case.sentence]
    answers = [
        lists.answer(record(*case.charges, selected=99, articles=case.articles), case.text)
        | {"imprisonment": cail2018.term_code(case.sentence)}
        for case in cases
    ]
    assert [section.figures["score"] for section in cail2018.score(cases, answers, lists).values()] == [100] * 3
    assert len(lists.ids["charges"]) == 202
    assert len(lists.ids["charges"].keys() - set(lawbench.UNLISTED)) == 189


@pytest.mark.parametrize(
    ("text", "articles"),
    [
        ("[法条]刑法第128条、刑法第341条<eoa>", {"128", "341"}),
        ("第二百六十四条", {"264"}),
        ("第264条和第266条", {"264"}),
        ("第264条第1款", set()),
    ],
)
def test_lawbench_reads_articles(text, articles):
    assert lawbench.read_articles(text) == articles


@pytest.mark.parametrize(
    ("text", "months"), [("1年6个月", 6), ("三年", 36), ("[刑期]12月<eoa>", 12), ("5月判8个月", 8), ("无期", None)]
)
def test_lawbench_reads_months(text, months):
    assert lawbench.read_months(text) == months


def test_lawbench_scores_our_records_with_its_own_quirks(record):
    pairs = [
        (Case("", charges=("合同诈骗",)), record("合同诈骗罪")),  # also counts as 诈骗
        (Case("", charges=("爆炸",)), record("爆炸罪")),  # not on its list
        (Case("", charges=("盗窃",)), record("盗窃罪")),
        (Case("", articles=("264", "266")), record(articles=["264"])),
        (Case("", sentence=Sentence("months", 5)), record(term=(11, 6, 20))),
        (Case("", sentence=Sentence("months", 180)), record(term="life")),
        (Case("", sentence=Sentence("months", 5)), record()),
        (Case("", sentence=Sentence("death")), record(term="life")),
    ]
    answers = lawbench.answers_of(*zip(*pairs, strict=True), LISTS)
    sections = {task: lawbench.score(task, own, LISTS) for task, own in answers.items()}
    assert answers["articles"][0]["refr"] == "法条:刑法第264、266条"
    assert sections["charges"].figures == {"score": 55.6, "abstained": 33.3}
    assert sections["articles"].figures == {"score": 66.7, "abstained": 0}
    assert sections["term"].cases == 3
    assert sections["term"].figures["score"] == round(100 * (1 - (math.log(2) + math.log(216)) / 3 / math.log(216)), 1)


def test_predictor_is_built_without_arguments_and_keeps_the_order(tmp_path, monkeypatch):
    (tmp_path / "accu.txt").write_text("危险驾驶\n盗窃\n", encoding="utf-8")
    (tmp_path / "law.txt").write_text("264\n133\n", encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    predictor = cail2018.Predictor()
    theft, empty, driving = predictor.predict(
        [
            "被告人王某趁店主不备，将柜台上的一部手机盗走，经鉴定价值人民币3200元。",
            "",
            "被告人李某酒后驾驶小型轿车被民警查获，经检验其血液中乙醇含量为168mg/100ml，属醉酒驾驶。",
        ]
    )
    assert predictor.batch_size > 0
    assert (theft["accusation"], theft["articles"]) == ([2], [1])
    assert (driving["accusation"], driving["articles"]) == ([1], [2])
    assert theft["imprisonment"] >= 0
    assert empty == answer(imprisonment=-3)
