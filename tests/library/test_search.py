import math
import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from zuiming.cases import Case, Sentence, Source
from zuiming.library.blocks import BLOCK_CASES, Block
from zuiming.library.search import EXCERPT_CHARACTERS, Search
from zuiming.library.store import Library
from zuiming.library.terms import terms_of

STREET = "刘某在街头靠近行人，取走其手机后逃离。"


def ids(found):
    return [case.id for case in found]


def test_the_same_facts_and_charge_have_similarity_one(library, cases, predicted):
    first = library.similar(cases[0].text, predicted(盗窃罪=1.0))[0]
    assert (first.id, first.similarity, first.charges) == ("bike", 1.0, ["盗窃罪"])
    assert (first.sentence, first.source) == (Sentence("months", 6), Source("cases.jsonl", 1))
    assert first.excerpt == cases[0].text


def test_the_prediction_decides_between_like_texts(library, predicted):
    assert ids(library.similar(STREET, predicted(抢劫罪=0.9, 抢夺罪=0.1)))[:2] == ["knife", "grab"]
    assert ids(library.similar(STREET, predicted(抢劫罪=0.1, 抢夺罪=0.9)))[:2] == ["grab", "knife"]


def test_an_unsure_ranking_counts_as_much_as_a_sure_one(library, predicted):
    sure = library.similar(STREET, predicted(抢劫罪=0.75, 抢夺罪=0.25))
    assert library.similar(STREET, predicted(抢劫罪=0.075, 抢夺罪=0.025)) == sure


def test_the_same_facts_come_first_though_the_court_disagreed(library, cases, predicted):
    assert ids(library.similar(cases[2].text, predicted(盗窃罪=0.99)))[0] == "grab"


def test_a_model_and_a_library_may_spell_a_charge_differently(library, predicted):
    facts = "周某在车站向他人出售海洛因一包。"
    library.add([Case(facts, "sold", ("[走私、贩卖、运输、制造]毒品",))])
    (first, *_) = library.similar(facts, predicted(贩卖毒品罪=1.0))
    assert (first.charges, first.similarity) == (["走私、贩卖、运输、制造毒品罪"], 1.0)


def test_names_script_and_spacing_change_nothing(library, predicted):
    plain = library.similar(STREET, predicted(抢夺罪=0.9))
    assert library.similar("陳某 在街頭靠近行人,\r\n取走其手機後逃離", predicted(抢夺罪=0.9)) == plain


@pytest.mark.parametrize("facts", ["", "。", "好", "zzzz", "\ud800"])
def test_facts_that_share_nothing_find_nothing(library, predicted, facts):
    assert library.similar(facts, predicted(盗窃罪=1.0)) == []


def test_an_empty_library_finds_nothing(folder, predicted):
    with Library.open(folder, create=True) as library:
        library.add([])
        assert library.similar(STREET, predicted(盗窃罪=1.0)) == []


@pytest.mark.parametrize("filler", ["本案经依法审理，现已终结。", "，"])
def test_a_long_case_is_quoted_where_it_matches(library, predicted, filler):
    library.add([Case(filler * 300 + "他用鱼竿从窗外钓走钱包。" + filler * 300, "long", ("盗窃罪",))])
    (first, *_) = library.similar("用鱼竿钓走钱包", predicted(盗窃罪=1.0))
    assert "鱼竿从窗外钓走钱包" in first.excerpt
    assert first.excerpt[0] == first.excerpt[-1] == "…"
    assert len(first.excerpt) <= EXCERPT_CHARACTERS + 2


@given(st.lists(st.text("偷抢骗打车钱刀", min_size=1, max_size=12), min_size=2, max_size=9), st.data())
def test_similarity_is_the_root_of_the_cosine_however_the_blocks_fall(texts, data):
    cut = data.draw(st.integers(1, len(texts) - 1))
    parts = (range(cut), range(cut, len(texts)))
    search = Search([Block.build(part, [texts[i] for i in part], ['["a"]'] * len(part)) for part in parts])
    sets = [set(terms_of([text])[0].tolist()) for text in texts]

    def weight(terms):
        return sum(math.log((len(sets) + 1) / (sum(term in each for each in sets) + 0.5)) ** 2 for term in terms)

    expected = {
        number: math.sqrt(weight(each & sets[0]) / math.sqrt(weight(each) * weight(sets[0])))
        for number, each in enumerate(sets)
        if each & sets[0]
    }
    found = search.nearest(search.terms(texts[0]), {"a": 1.0}, count=len(texts))
    assert dict(found) == pytest.approx(expected, abs=1e-4)
    assert [similarity for _, similarity in found] == sorted(dict(found).values(), reverse=True)


def test_cases_on_both_sides_of_a_blocks_edge_are_found_from_many_threads(folder, predicted):
    chance = random.Random(0)
    texts = ["".join(chr(0x5000 + chance.randrange(3000)) for _ in range(12)) for _ in range(BLOCK_CASES + 50)]
    wanted = [0, *range(BLOCK_CASES - 3, BLOCK_CASES + 3), len(texts) - 1]
    with Library.open(folder, create=True) as library, ThreadPoolExecutor(4) as threads:
        library.add(Case(text, str(number), ("盗窃罪",)) for number, text in enumerate(texts))
        library.remove(["5"])
        found = threads.map(lambda number: library.similar(texts[number], predicted(盗窃罪=1.0))[0].id, wanted)
        assert list(found) == list(map(str, wanted))
        assert sum(1 for _ in library.cases()) == len(texts) - 1
