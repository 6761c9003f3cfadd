"""Charges that were added after 1997: not for facts before their day, and not overridden by older labels after it."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from zuiming.law.cards import Card
from zuiming.law.dates import ended_before
from zuiming.models.protocol import Floats, Indices, Reading
from zuiming.predicting.notes import Note

_WORTH_CHECKING = 0.1  # a less likely charge cannot become the answer


class Amendments:
    def __init__(self, labels: Sequence[str], cards: Mapping[str, Card]) -> None:
        self._place = {name: label for label, name in enumerate(labels)}
        self._added = {self._place[name]: card for name, card in cards.items() if card.since and name in self._place}
        self._successors: dict[int, list[tuple[int, re.Pattern[str]]]] = {}
        for label, card in self._added.items():
            if card.takes_over and card.earlier in self._place:
                self._successors.setdefault(self._place[card.earlier], []).append((label, re.compile(card.takes_over)))
        self._concerned = np.isin(np.arange(len(labels)), [*self._added, *self._successors])

    def apply(self, reading: Reading, facts: Sequence[str], notes: Sequence[list[str]]) -> list[int]:
        """Move probability in place and note why. Returns the rows whose first charge is gone with no successor."""
        likely = reading.probabilities >= _WORTH_CHECKING
        likely[:, 0] = True
        rows = np.flatnonzero((self._concerned[reading.labels] & likely).any(axis=1)).tolist()
        return [
            row for row in rows if self._amend(reading.labels[row], reading.probabilities[row], facts[row], notes[row])
        ]

    def _amend(self, labels: Indices, probabilities: Floats, facts: str, notes: list[str]) -> bool:
        given = dict(zip(labels.tolist(), probabilities.tolist(), strict=True))
        chances, emptied = given.copy(), False
        for place, (label, chance) in enumerate(given.items()):
            if place and chance < _WORTH_CHECKING and chances == given:
                break
            if (card := self._added.get(label)) and _is_too_new(card, facts):
                _move(chances, label, self._place.get(card.earlier or ""))
                emptied |= place == 0 and card.earlier not in self._place
                if place == 0 or chance >= _WORTH_CHECKING:
                    notes.append(Note.NOT_YET_LAW(card.name, card.since))
            for successor, conduct in self._successors.get(label, ()) if chance >= _WORTH_CHECKING else ():
                if conduct.search(facts) and not _is_too_new(added := self._added[successor], facts):
                    _move(chances, label, successor)
                    notes.append(Note.NEW_LAW(added.since, added.name, added.earlier))
                    break
        if chances != given:
            labels[:], probabilities[:] = zip(
                *sorted(chances.items(), key=lambda each: -each[1])[: len(labels)], strict=True
            )
        return emptied


def _is_too_new(card: Card, facts: str) -> bool:
    return card.since is not None and ended_before(facts, card.since)


def _move(chances: dict[int, float], source: int, target: int | None) -> None:
    if target is not None:
        chances[target] = min(0.99, chances.get(target, 0) + chances[source])
    chances[source] = 0
