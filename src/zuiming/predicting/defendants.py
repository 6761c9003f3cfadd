"""Charges for each of several defendants, from the passages that speak of that person."""

from collections.abc import Callable, Iterator, Sequence

from zuiming.cases import Defendant, Prediction, RankedCharge
from zuiming.documents.defendants import passages_about
from zuiming.models.protocol import Reading
from zuiming.predicting.notes import Note

CHARGES_EACH = 3
_LEAST_RIVAL = 0.1  # with no second charge this likely, everyone has the case's charge
_CASE_WEIGHT = 0.3  # the power of the whole case's probability, beside the rest for the defendant's own


def add_defendants(
    cases: Sequence[tuple[Prediction, str, list[str]]], read: Callable[[list[str]], Reading], labels: Sequence[str]
) -> None:
    """Each case is a record with its facts and names. A defendant's charges are among the record's."""
    passages = [
        passages_about(facts, names) if _has_rival(record) else [facts] * len(names) for record, facts, names in cases
    ]
    parts = {part: None for (_, facts, _), each in zip(cases, passages, strict=True) for part in each if part != facts}
    own = dict(zip(parts, _chances(read(list(parts)), labels), strict=True)) if parts else {}
    for (prediction, facts, names), each in zip(cases, passages, strict=True):
        prediction.notes.append(Note.SEVERAL_DEFENDANTS(len(names)))
        whole = {charge.name: charge.probability for charge in prediction.charges}
        prediction.defendants = [
            Defendant(name, _ranked(prediction.charges, whole if passage == facts else own[passage]))
            for name, passage in zip(names, each, strict=True)
        ]


def _has_rival(record: Prediction) -> bool:
    return len(record.charges) > 1 and record.charges[1].probability >= _LEAST_RIVAL


def _chances(reading: Reading, labels: Sequence[str]) -> Iterator[dict[str, float]]:
    for row, chances in zip(reading.labels.tolist(), reading.probabilities.tolist(), strict=True):
        yield dict(zip(map(labels.__getitem__, row), chances, strict=True))


def _ranked(whole: list[RankedCharge], own: dict[str, float]) -> list[RankedCharge]:
    chances = {
        each.name: each.probability**_CASE_WEIGHT * own.get(each.name, 0) ** (1 - _CASE_WEIGHT) for each in whole
    }
    names = sorted(chances, key=lambda name: -chances[name])[:CHARGES_EACH]
    return [RankedCharge(name, round(chances[name], 4), name == names[0] or chances[name] >= 0.5) for name in names]
