import pytest

from zuiming.cases import Case, Prediction, RankedCharge, Sentence, Source
from zuiming.library.store import Library

# Model-written.
CASES = [
    ("bike", "被告人张某深夜撬开车棚门锁，盗走电动自行车一辆，价值2600元。", "盗窃罪", 6),
    ("shop", "被告人王某在超市内趁人不备，拿走货架上的白酒两瓶。", "盗窃罪", 3),
    ("grab", "被告人李某在街头骑摩托车靠近行人，夺走其手机后逃离。", "抢夺罪", 10),
    ("knife", "被告人赵某在街头持刀靠近行人，抢走其手机后逃离。", "抢劫罪", 42),
    ("drink", "被告人孙某酒后驾驶轿车被查获，血液中乙醇含量为160mg/100ml。", "危险驾驶罪", 2),
]


@pytest.fixture
def cases():
    return [
        Case(text, name, (charge,), sentence=Sentence("months", months), source=Source("cases.jsonl", row))
        for row, (name, text, charge, months) in enumerate(CASES, 1)
    ]


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "案例 库#1"


@pytest.fixture
def library(folder, cases):
    with Library.open(folder, create=True) as opened:
        opened.add(cases)
        yield opened


@pytest.fixture(scope="session")
def predicted():
    """A prediction with these probabilities."""

    def make(**probabilities):
        charges = [RankedCharge(name, probability, probability > 0.5) for name, probability in probabilities.items()]
        return Prediction(None, "answered", charges, [], None, [])

    return make
