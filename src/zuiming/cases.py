"""The records that pass between the parts."""

from collections.abc import Sequence
from typing import Any, Literal

import msgspec

Status = Literal["answered", "uncertain", "out_of_scope", "error"]
Task = Literal["charges", "articles", "labels"]

MAX_TEXT_CHARACTERS = 2_000_000


class Record(msgspec.Struct, omit_defaults=True, gc=False):
    """Fields that do not apply are left out of a record's JSON."""

    def to_dict(self) -> dict[str, Any]:
        fields: dict[str, Any] = msgspec.to_builtins(self)
        return fields


class Source(Record):
    file: str
    row: int | None = None

    def __str__(self) -> str:
        return self.file if self.row is None else f"{self.file}:{self.row}"


class Sentence(Record):
    """What a court imposed. Zero months is no prison term."""

    kind: Literal["months", "life", "death"]
    months: int | None = None

    def __str__(self) -> str:
        return f"{self.months} months" if self.kind == "months" else self.kind


class Case(Record):
    """Facts with their known outcome. A label field that is None says nothing; it is not an empty answer."""

    text: str
    id: str | None = None
    charges: tuple[str, ...] | None = None
    articles: tuple[str, ...] | None = None
    labels: tuple[str, ...] | None = None
    sentence: Sentence | None = None
    source: Source | None = None

    def gold(self, task: Task) -> tuple[str, ...] | None:
        return {"charges": self.charges, "articles": self.articles, "labels": self.labels}[task]


class Evidence(Record):
    start: int
    end: int
    text: str
    weight: float


class RankedCharge(Record):
    name: str
    probability: float
    selected: bool
    limb: str | None = None
    evidence: list[Evidence] | None = None


class RankedArticle(Record):
    number: str
    probability: float
    selected: bool
    evidence: list[Evidence] | None = None


class RankedLabel(Record):
    name: str
    probability: float
    selected: bool
    evidence: list[Evidence] | None = None


Ranked = RankedCharge | RankedArticle | RankedLabel


class Term(Record):
    """What similar past cases got: a central figure, an 80% range, and how many cases of the charge stand behind it."""

    kind: Literal["months", "life"]
    months: int | None
    low: int | None
    high: int | None
    cases: int
    detention_only: bool = False


class Contrast(Record):
    """The element that tells two competing charges apart, in the words of the first one's card."""

    charge: str
    neighbour: str
    difference: str


class Verdict(Record):
    """What the court decided for one defendant."""

    defendant: str
    charges: list[str]
    sentence: Sentence | None
    articles: list[str] = []
    suspended: bool = False
    acquitted: bool = False


class Defendant(Record):
    name: str
    charges: list[RankedCharge]


class SimilarCase(Record):
    id: str
    similarity: float
    charges: list[str]
    sentence: Sentence | None
    excerpt: str
    source: Source | None = None


class Prediction(Record):
    """The answer for one input, the same from Python, the command line and HTTP."""

    id: str | None
    status: Status
    charges: list[RankedCharge]
    articles: list[RankedArticle]
    term: Term | None
    notes: list[str]
    labels: list[RankedLabel] | None = None
    contrast: Contrast | None = None
    source: Source | None = None
    section: str | None = None
    verdict: list[Verdict] | None = None
    defendants: list[Defendant] | None = None
    similar: list[SimilarCase] | None = None
    columns: dict[str, Any] | None = None  # an input row's fields other than its text and id

    @classmethod
    def error(cls, cause: str) -> "Prediction":
        return cls(None, "error", [], [], None, [cause])

    def entries(self) -> Sequence[Ranked]:
        """The list that the model was trained to rank."""
        return self.charges or self.labels or self.articles

    def cut_to(self, top: int) -> None:
        """Drop the unselected entries past this place."""
        lists: tuple[list[Any], ...] = (self.charges, self.articles, self.labels or [])
        for entries in lists:
            entries[top:] = [entry for entry in entries[top:] if entry.selected]

    def ranked(self, task: Task) -> list[tuple[str, float, bool]]:
        """One of the three lists as (label, probability, selected)."""
        if task == "articles":
            return [(article.number, article.probability, article.selected) for article in self.articles]
        named = self.charges if task == "charges" else self.labels or []
        return [(label.name, label.probability, label.selected) for label in named]
