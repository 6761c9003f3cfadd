from collections import Counter

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from zuiming.training.network.sampling import capped, epoch_batches, label_counts, oversampled

GOLD = [("a",)] * 9 + [("b",)] * 3 + [("c",), ("a", "d")]


def test_oversampling_copies_single_label_cases_within_both_limits():
    counts = Counter(GOLD[index] for index in oversampled(GOLD, target=8, most_copies=4))
    assert counts == {("a",): 9, ("b",): 8, ("c",): 4, ("a", "d"): 1}


def test_the_cap_keeps_the_whole_tail():
    counts = Counter(GOLD[index] for index in capped(GOLD, 3))
    assert counts.pop(("a",)) in (2, 3)
    assert counts == {("b",): 3, ("c",): 1, ("a", "d"): 1}
    assert capped(GOLD, 0) == list(range(len(GOLD)))


def test_the_commonest_labels_are_kept():
    assert label_counts(GOLD, 2) == {"a": 10, "b": 3}


@given(st.lists(st.integers(1, 99), min_size=1, max_size=99), st.integers(1, 9), st.booleans())
def test_an_epoch_holds_each_case_once(sizes, batch_size, by_size):
    batches = epoch_batches(range(len(sizes)), sizes if by_size else None, batch_size, np.random.default_rng(0))
    assert sorted(index for batch in batches for index in batch) == list(range(len(sizes)))
    assert sum(len(batch) != batch_size for batch in batches) <= 1
