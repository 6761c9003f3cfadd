"""A weight for each character -> the few whole phrases that speak most for a label."""

import re
from collections.abc import Sequence

import numpy as np

from zuiming.cases import Evidence
from zuiming.models.protocol import Floats
from zuiming.text.normalise import fold
from zuiming.text.words import word_spans

LONGEST_PHRASE = 20
MOST_PHRASES = 5

_CLAUSE = re.compile(r"(?:[^,。;:!?\n\r\t]|(?<=[0-9]),(?=[0-9]{3})){1,200}")
_CLAUSES_READ = 10
_CHARACTER_COST = 0.04  # of the heaviest character's weight: what each character must earn to lengthen a phrase
_LEAST_SHARE = 0.1  # of the first phrase's weight
_SHORTEST_PHRASE = 2


def evidence_in(facts: str, weights: Floats, spans: Sequence[tuple[int, int]]) -> list[list[Evidence]]:
    """Phrases for each row of `weights`. `facts` are these spans of the text as given, joined by line ends."""
    folded = fold(facts)
    clauses = np.array([match.span() for match in _CLAUSE.finditer(folded)], np.intp).reshape(-1, 2)
    starts = np.cumsum([0, *(end - start + 1 for start, end in spans)])
    found = []
    for row in weights:
        phrases = []
        for weight, start, end in _phrases(folded, row, clauses):
            span = np.searchsorted(starts, start, side="right") - 1
            shift = int(spans[span][0] - starts[span])
            phrases.append(Evidence(start + shift, end + shift, facts[start:end], round(weight, 4)))
        found.append(phrases)
    return found


def _phrases(folded: str, weights: Floats, clauses: np.ndarray) -> list[tuple[float, int, int]]:
    gains = np.append(0, np.cumsum(weights.clip(0), dtype=float))
    sums = np.append(0, np.cumsum(weights, dtype=float))
    cost, candidates = _CHARACTER_COST * float(weights.max(initial=0)), []
    for start, end in clauses[np.argsort(gains[clauses[:, 0]] - gains[clauses[:, 1]], kind="stable")[:_CLAUSES_READ]]:
        words = np.array([span for span in word_spans(folded[start:end]) if folded[start + span[0]].isalnum()]) + start
        if len(words):
            sizes = words[:, 1] - words[:, :1]  # from each word to each other
            worth = sums[words[:, 1]] - sums[words[:, :1]] - cost * sizes
            firsts, lasts = np.nonzero((sizes >= _SHORTEST_PHRASE) & (sizes <= LONGEST_PHRASE) & (worth > 0))
            candidates += zip(
                worth[firsts, lasts].tolist(), words[firsts, 0].tolist(), words[lasts, 1].tolist(), strict=True
            )
    chosen: list[tuple[float, int, int]] = []
    for _, start, end in sorted(candidates, reverse=True):
        if len(chosen) < MOST_PHRASES and all(end <= left or right <= start for _, left, right in chosen):
            chosen.append((float(sums[end] - sums[start]), start, end))
    chosen.sort(reverse=True)
    return [phrase for phrase in chosen if phrase[0] >= _LEAST_SHARE * chosen[0][0]]
