import random

import pytest

from zuiming.evaluation import copies
from zuiming.evaluation.copies import Copy, find_copies


def story(seed, length=300):
    """Of characters that folding leaves apart."""
    return "".join(random.Random(seed).choices("天地人山水火木金土日月星云雨风雪花草牛羊", k=length))


def edited(text, places):
    return "".join("某" if place in places else character for place, character in enumerate(text))


def found(texts, splits=None):
    return list(find_copies(texts, splits or [0] * len(texts)))


def test_width_script_spacing_and_punctuation_make_no_difference():
    texts = ["被告人盗窃现金3000元。", "另一件事", "被告人 盜竊 現金,３０００元\r\n", "。。", "！"]
    assert found(texts) == [Copy(2, 0, 1.0, True)]


@pytest.mark.parametrize("texts", [[], ["甲"], ["甲", "乙"], [story(1), story(2)]])
def test_nothing_to_find(texts):
    assert found(texts) == []


def test_similarity_is_the_exact_jaccard_index():
    text = story(1)
    # Each edit replaces five of the 296 shingles.
    assert found([text, edited(text, range(20, 220, 40))]) == [Copy(1, 0, round(271 / 321, 2), False)]
    assert found([text, edited(text, range(20, 300, 35))]) == []


def test_a_text_cut_short_is_a_near_copy_but_a_shared_opening_is_not():
    text = story(1, 900)
    assert found([text, text[:120] + story(2), text[:256]]) == [Copy(2, 0, 1.0, False)]


def test_a_text_is_matched_both_within_its_split_and_across():
    text = story(1)
    pairs = [(copy.text, copy.original) for copy in found([text] * 4, [0, 1, 1, 1])]
    assert pairs == [(1, 0), (2, 0), (2, 1), (3, 0), (3, 1)]


def test_planted_copies_are_found_among_texts_with_common_formulas():
    originals = [story(0, 150) + story(seed, 150) for seed in range(1, 501)]
    planted = [edited(text, range(20, 260, 40)) for text in originals[:200]]
    pairs = {(copy.text, copy.original) for copy in found(originals + planted)}
    assert pairs <= {(500 + index, index) for index in range(200)}
    assert len(pairs) >= 197


def test_texts_that_are_all_almost_alike_cost_a_few_comparisons_each(monkeypatch):
    compared, compare = [], copies._compare
    monkeypatch.setattr(copies, "_compare", lambda *arguments: compared.append(1) or compare(*arguments))
    assert found([story(0, 250) + story(seed, 45) for seed in range(1, 401)]) == []
    assert 400 < len(compared) <= 4 * 400
