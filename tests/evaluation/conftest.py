import pytest

from zuiming.cases import Prediction, RankedArticle, RankedCharge, Term


@pytest.fixture
def record():
    """A prediction that selects the first `selected` of its charges, and all of its articles."""

    def make(*charges, selected=1, probability=0.9, articles=(), term=None, status="answered"):
        ranked = [RankedCharge(name, probability / (rank + 1), rank < selected) for rank, name in enumerate(charges)]
        if term is not None:
            term = Term("life", None, None, None, 9) if term == "life" else Term("months", *term, 9)
        return Prediction(None, status, ranked, [RankedArticle(number, 0.9, True) for number in articles], term, [])

    return make
