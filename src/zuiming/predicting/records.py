"""The one path from a model's reading to records."""

from collections.abc import Callable, Mapping
from functools import cache
from itertools import pairwise, repeat
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from zuiming.cases import Contrast, Prediction, RankedArticle, RankedCharge, RankedLabel, Term
from zuiming.law.cards import Card
from zuiming.law.catalogue import catalogue
from zuiming.law.defences import SIGNS, VIOLENT, is_under_age, raises_self_defence
from zuiming.law.limbs import Limbs
from zuiming.law.penalties import ceiling_of, combined
from zuiming.models.folder import Manifest
from zuiming.models.protocol import Floats, Indices, Reading
from zuiming.models.ranker.outcomes import Outcomes
from zuiming.predicting.amendments import Amendments
from zuiming.predicting.articles import Articles, Flags
from zuiming.predicting.notes import Note
from zuiming.predicting.terms import lawful_term, summarise
from zuiming.text.normalise import Packed

Ranked = TypeVar("Ranked", RankedCharge, RankedArticle, RankedLabel)

IN_SCOPE = 0.5
_UNSURE = Note.UNSURE()
_LEAST_CHINESE = 0.2  # of a text's characters
_NO_FIT = 0.15  # a first charge less likely than this is no basis for a term
_COMPETING = 0.1  # the probability from which a second charge is a rival to the first


class Recorder:
    def __init__(self, manifest: Manifest, cards: Mapping[str, Card], outcomes: Outcomes | None) -> None:
        self._manifest, self._cards, self._outcomes = manifest, cards, outcomes
        self._names = np.array(manifest.labels, object)
        self._thresholds = np.array(manifest.thresholds, np.float32)
        self._is_law = manifest.task == "charges" and not catalogue().keys().isdisjoint(manifest.labels)
        self._amendments = Amendments(manifest.labels, cards) if self._is_law and manifest.current_names else None
        self._articles = Articles(outcomes.citations) if outcomes and any(outcomes.citations) else None
        self._numbers = np.array(self._articles.numbers.tolist() if self._articles else [], object)
        self._ceilings = [ceiling_of(cards.get(name)) for name in manifest.labels]
        self._limbs = cache(lambda name: Limbs(catalogue()[name].limbs, cards.get(name)))
        self._is_selective = np.isin(manifest.labels, [name for name, charge in catalogue().items() if charge.limbs])
        self._is_violent = np.isin(manifest.labels, list(VIOLENT))
        self._differences = {
            (card.name, neighbour.name): neighbour.difference.replace("本罪", card.name).replace("该罪", neighbour.name)
            for card in cards.values()
            for neighbour in card.neighbours
        }

    def records(self, reading: Reading, packed: Packed, facts: list[str], top: int) -> list[Prediction]:
        """`facts` are the texts of `packed`."""
        task = self._manifest.task
        notes: list[list[str]] = [[] for _ in facts]
        emptied = self._amendments.apply(reading, facts, notes) if self._amendments else []
        selected = reading.probabilities >= self._thresholds[reading.labels]
        selected[:, 0] = True
        ranking = self._names, reading.labels, reading.probabilities, selected, top
        charges = _lists(RankedCharge, *ranking) if task == "charges" else [[] for _ in facts]
        if self._articles:
            articles = _lists(RankedArticle, self._numbers, *self._articles.rank(reading, selected), top)
        else:
            articles = _lists(RankedArticle, *ranking) if task == "articles" else [[] for _ in facts]
        terms = self._terms(reading, selected)
        records = list(map(Prediction, repeat(None), repeat("answered"), charges, articles, terms, notes))
        if task == "labels":
            for record, labels in zip(records, _lists(RankedLabel, *ranking), strict=True):
                record.labels = labels
        for row in np.flatnonzero(reading.probabilities[:, 0] < self._manifest.answer_threshold).tolist():
            _doubt(records[row], _UNSURE)
        for row in np.flatnonzero(reading.probabilities[:, 0] < _NO_FIT).tolist():
            records[row].term = None
        for row in emptied:
            records[row].status, records[row].term = "uncertain", None
        if self._is_law:
            self._add_limbs(records, facts, selected & self._is_selective[reading.labels])
            for row in np.flatnonzero(reading.probabilities[:, 1:2] >= _COMPETING).tolist():
                first, second, *_ = records[row].charges
                records[row].contrast = self._contrast(first.name, second.name)
            for row in np.flatnonzero(self._is_violent[reading.labels[:, 0]] | packed.holding(SIGNS)).tolist():
                _add_defences(records[row], facts[row])
        for row, note in self._out_of_scope(reading, packed).items():
            record = records[row]
            record.status, record.term, record.contrast, record.notes = "out_of_scope", None, None, [note()]
        return records

    def _terms(self, reading: Reading, selected: Flags) -> list[Term | None]:
        if reading.terms is None or self._outcomes is None:
            return [None] * len(selected)
        firsts, ceilings, cases = reading.labels[:, 0].tolist(), self._ceilings, self._outcomes.term_cases
        limits = list(map(ceilings.__getitem__, firsts))
        for row in np.flatnonzero(selected[:, 1:].any(axis=1)).tolist():
            limits[row] = combined([ceilings[label] for label in reading.labels[row, selected[row]].tolist()])
        summaries = summarise(reading.terms, self._outcomes.range_mass).T.tolist()
        return list(map(lawful_term, *summaries, limits, map(cases.__getitem__, firsts)))

    def _add_limbs(self, records: list[Prediction], facts: list[str], selective: Flags) -> None:
        for row, place in np.argwhere(selective).tolist():
            charge = records[row].charges[place]
            charge.limb = self._limbs(charge.name).supported(facts[row])

    def _contrast(self, first: str, second: str) -> Contrast | None:
        pair = (first, second) if (first, second) in self._differences else (second, first)
        return Contrast(*pair, self._differences[pair]) if pair in self._differences else None

    def _out_of_scope(self, reading: Reading, packed: Packed) -> dict[int, Note]:
        found = {}
        if reading.in_scope is not None:
            found = dict.fromkeys(np.flatnonzero(reading.in_scope < IN_SCOPE).tolist(), Note.OUT_OF_SCOPE)
        if self._is_law or self._manifest.task == "articles":
            found |= dict.fromkeys(np.flatnonzero(packed.chinese_shares() < _LEAST_CHINESE).tolist(), Note.NOT_CHINESE)
        return found


def _add_defences(record: Prediction, facts: str) -> None:
    if raises_self_defence(facts, record.charges[0].name):
        _doubt(record, Note.SELF_DEFENCE())
    if is_under_age(facts, record.charges[0].name):
        _doubt(record, Note.UNDER_AGE())


def _doubt(record: Prediction, note: str) -> None:
    record.status = "uncertain"
    record.notes.append(note)


def _lists(
    kind: Callable[[str, float, bool], Ranked],
    names: NDArray[Any],
    labels: Indices,
    probabilities: Floats,
    selected: Flags,
    top: int,
) -> list[list[Ranked]]:
    """For each row, its first `top` entries and any others that are selected."""
    shown: Flags = selected.copy()
    shown[:, :top] = True
    shown &= labels >= 0
    rounded = probabilities[shown].astype(np.float64).round(4)
    flat = list(map(kind, names[labels[shown]].tolist(), rounded.tolist(), selected[shown].tolist()))
    return [flat[start:end] for start, end in pairwise([0, *shown.sum(axis=1).cumsum().tolist()])]
