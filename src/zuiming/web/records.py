"""The bodies of requests and responses, beside the prediction itself."""

from datetime import date
from typing import Annotated, Literal

import msgspec

from zuiming.cases import Case, Prediction
from zuiming.law.cards import Neighbour, Tier
from zuiming.web.limits import MOST_RANKED, Limits


class PredictRequest(msgspec.Struct, forbid_unknown_fields=True):
    """Each text is the facts of a case, or a whole judgment or indictment."""

    texts: Annotated[list[str], msgspec.Meta(examples=[["张某趁店主不备，偷走柜台上的手机一部，价值4000元。"]])]
    top: Annotated[int, msgspec.Meta(ge=1, le=MOST_RANKED, description="How many charges and articles to rank")] = 5
    explain: Annotated[bool, msgspec.Meta(description="Give each charge its evidence")] = False


class Predictions(msgspec.Struct):
    """One record for each text, in order."""

    predictions: list[Prediction]


class Health(msgspec.Struct):
    status: Literal["ok"]


class ModelFacts(msgspec.Struct):
    """What is being served. `library_cases` is null without a library."""

    version: str
    task: str
    labels: int
    library_cases: int | None
    limits: Limits


class ChargeCard(msgspec.Struct):
    """A charge's place in the Criminal Law, and its card."""

    name: str
    english: str
    articles: tuple[str, ...]
    citation: str
    chapter: str
    elements: str
    since: date | None
    tiers: tuple[Tier, ...]
    neighbours: tuple[Neighbour, ...]
    written_by: str


class StoredCases(msgspec.Struct):
    cases: list[Case]


class MemoRequest(msgspec.Struct, forbid_unknown_fields=True):
    text: str


class Memo(msgspec.Struct):
    """All that the page shows for one case."""

    prediction: Prediction
    chinese_notes: list[str]
    cards: dict[str, ChargeCard]
