import pytest

from zuiming.documents.defendants import defendants_named, passages_about
from zuiming.text.normalise import pack


@pytest.mark.parametrize(
    ("facts", "names"),
    [
        ("被告人张某窃取手机，被告人李某某明知是赃物而收购。", ["张某", "李某某"]),
        ("被告人王某甲、王某乙、欧阳某共同殴打被害人刘某。", ["王某甲", "王某乙", "欧阳某"]),
        ("被告人张某1伙同被告人张某2于2020年窃取电缆。", ["张某1", "张某2"]),
        ("犯罪嫌疑人赵某、孙某在车站扒窃。", ["赵某", "孙某"]),
        ("被告人張某、被告人 陳 某 在车站扒窃。", ["张某", "陈某"]),
        ("被告人张三、李四在车站扒窃。", ["张三", "李四"]),
        ("被告人张某殴打被害人李某，被告人张某随后投案。", []),
        ("被告人张某、李某（另案处理）在车站扒窃。", []),
        ("被告人张某在车站扒窃。被告人于案发后投案，被告人家属已退赔。", []),
        ("我的邻居偷了我的电动车。", []),
    ],
)
def test_names(facts, names):
    assert defendants_named(*pack([facts]).texts()) == names


def test_the_header_of_a_document_needs_no_guessing():
    assert defendants_named("二人在车站扒窃。", ["阿某", "买某"]) == ["阿某", "买某"]
    assert defendants_named("被告人张某、李某在车站扒窃。", ["张某"]) == []


def test_each_person_gets_what_is_said_of_them():
    facts = "被告人张某窃取手机一部。该手机价值三千元。被告人张某某明知是赃物而收购。"
    thief, buyer, absent = passages_about(facts, ["张某", "张某某", "李某"])
    assert "窃取" in thief and "三千元" in thief and "收购" not in thief
    assert "收购" in buyer and "窃取" not in buyer
    assert absent == facts
