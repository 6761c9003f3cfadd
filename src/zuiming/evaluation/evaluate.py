"""Score a model's records against known outcomes."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import msgspec
import numpy as np

from zuiming.cases import Case, Prediction, Sentence, Task, Term
from zuiming.errors import InputError
from zuiming.evaluation import metrics
from zuiming.evaluation.metrics import Figures, Measure, Outcomes, Weights
from zuiming.law.names import relabel
from zuiming.predicting.model import Model
from zuiming.progress import SILENT, Progress

TOP_K = (1, 3, 5)
MOST_LISTED = 20


class LabelRow(msgspec.Struct):
    label: str
    cases: int
    training_cases: int | None
    precision: float
    recall: float
    f1: float


class Confusion(msgspec.Struct):
    gold: str
    predicted: str
    cases: int


class CalibrationBin(msgspec.Struct):
    cases: int
    probability: float
    right: float


class Mistake(msgspec.Struct):
    case: int  # its place among the evaluated cases, from 0
    gold: list[str]
    predicted: str
    probability: float


class Section(msgspec.Struct, omit_defaults=True):
    cases: int
    figures: Figures
    intervals: dict[str, tuple[float, float]]
    labels: list[LabelRow] = []
    confusions: list[Confusion] = []
    calibration: list[CalibrationBin] = []
    mistakes: list[Mistake] = []  # the most confident wrong first labels


class Report(msgspec.Struct):
    task: Task
    macro_rule: str
    sections: dict[str, Section]  # "charges", "articles", "labels" and "term", where model and data have them

    def headline(self) -> Figures:
        """The main task's figures, and each section's score under its own name."""
        return {name: section.figures["score"] for name, section in self.sections.items()} | self.sections[
            self.task
        ].figures


class _Answer(NamedTuple):
    case: int
    gold: set[str]
    ranking: list[str]
    selected: set[str]
    probability: float
    answered: bool


def evaluate(model: Model, cases: Sequence[Case], resamples: int = 1000, progress: Progress = SILENT) -> Report:
    manifest = model.manifest
    progress.start("Scoring", len(cases))
    predictions = []
    for prediction in model.predict_many((case.text for case in cases), top=max(TOP_K)):
        predictions.append(prediction)
        progress.advance()
    counts = dict(zip(manifest.labels, manifest.label_counts, strict=True))
    return score(relabel(cases, manifest.current_names), predictions, manifest.task, counts, resamples)


def score(
    cases: Sequence[Case], predictions: Sequence[Prediction], task: Task, counts: Mapping[str, int], resamples: int
) -> Report:
    """A case that was turned away as out of scope counts as a miss."""
    predictions = [Prediction.error("") if record.status == "out_of_scope" else record for record in predictions]
    sections: dict[str, Section] = {}
    tasks: list[Task] = [task, "articles"] if task == "charges" and any(p.articles for p in predictions) else [task]
    for name in tasks:
        if answers := _answers(cases, predictions, name):
            sections[name] = _label_section(answers, counts if name == task else None, resamples)
    if task not in sections:
        raise InputError(f"the model predicts {task}, but none of the {len(cases):,} cases has any")
    terms = [(case.sentence, record.term) for case, record in zip(cases, predictions, strict=True) if case.sentence]
    if any(term for _, term in terms):
        sections["term"] = _section(_term_measure(terms), len(terms), resamples)
    return Report(task, metrics.MACRO_RULE, sections)


def _answers(cases: Sequence[Case], predictions: Sequence[Prediction], task: Task) -> list[_Answer]:
    # CAIL2018 writes 133-1 as 133. Gold that never tells the two apart cannot hold it against an answer.
    merged = task == "articles" and not any("-" in number for case in cases for number in case.articles or ())
    answers = []
    for index, (case, record) in enumerate(zip(cases, predictions, strict=True)):
        if not (gold := case.gold(task)):
            continue
        ranked = record.ranked(task)
        names = [name.partition("-")[0] if merged else name for name, _, _ in ranked]
        selected = {name for name, (_, _, chosen) in zip(names, ranked, strict=True) if chosen}
        probability = ranked[0][1] if ranked else 0.0
        answers.append(_Answer(index, set(gold), names, selected, probability, record.status == "answered"))
    return answers


def _label_section(answers: list[_Answer], counts: Mapping[str, int] | None, resamples: int) -> Section:
    outcomes = Outcomes([answer.gold for answer in answers], [answer.selected for answer in answers], counts)
    in_top = {k: np.array([not answer.gold.isdisjoint(answer.ranking[:k]) for answer in answers], float) for k in TOP_K}
    probabilities = np.array([answer.probability for answer in answers])
    ranked = np.array([bool(answer.ranking) for answer in answers], float)
    answered = np.array([answer.answered for answer in answers], float)

    def measure(weights: Weights) -> Figures:
        return (
            outcomes.figures(weights)
            | {f"top{k}": _percent(found, weights) for k, found in in_top.items()}
            | {
                "calibration_error": metrics.calibration_error(probabilities, in_top[1], weights * ranked),
                "answered": _percent(answered, weights),
                "right_when_answered": _percent(in_top[1], weights * answered),
            }
        )

    section = _section(measure, len(answers), resamples)
    tallies = outcomes.counts()
    section.labels = [
        LabelRow(label, int(uses), None if counts is None else counts.get(label, 0), *np.round(figures, 1).tolist())
        for label, uses, figures in zip(outcomes.labels, tallies[1], metrics.precision_recall_f1(tallies).T, strict=True)
    ]
    section.labels.sort(key=lambda row: -row.cases)
    confused = Counter(
        (missed, extra)
        for answer in answers
        for missed in sorted(answer.gold - answer.selected)
        for extra in sorted(answer.selected - answer.gold)
    )
    section.confusions = [Confusion(*pair, times) for pair, times in confused.most_common(MOST_LISTED)]
    section.calibration = [
        CalibrationBin(int(size), expected / size, observed / size)
        for size, expected, observed in metrics.calibration_bins(probabilities, in_top[1], ranked).T.tolist()
        if size
    ]
    wrong = [answer for answer in answers if answer.ranking and answer.ranking[0] not in answer.gold]
    section.mistakes = [
        Mistake(answer.case, sorted(answer.gold), answer.ranking[0], answer.probability)
        for answer in sorted(wrong, key=lambda answer: -answer.probability)[:MOST_LISTED]
    ]
    return section


def _term_measure(pairs: list[tuple[Sentence, Term | None]]) -> Measure:
    def column(values: list[int | None]) -> Weights:
        return np.array(values, float)  # None becomes NaN, which fails every comparison

    months = column([gold.months if gold.kind == "months" else None for gold, _ in pairs])
    centre, low, high = (column([term and getattr(term, name) for _, term in pairs]) for name in ("months", "low", "high"))
    life = np.array([gold.kind == "life" and term is not None and term.kind == "life" for gold, term in pairs])
    points = metrics.term_points(months, centre) + life
    fixed = ~np.isnan(months)
    in_range = ((low <= months) & (months <= high)) * 1.0
    ranged = fixed & ~np.isnan(centre)

    def measure(weights: Weights) -> Figures:
        ratios = np.repeat(((high + 1) / (low + 1))[ranged], weights[ranged].astype(int))
        figures = {"score": _percent(points, weights), "in_range": _percent(in_range, weights * fixed)}
        return figures | ({"range_ratio": float(np.median(ratios))} if len(ratios) else {})

    return measure


def _section(measure: Measure, cases: int, resamples: int) -> Section:
    spans = metrics.intervals(measure, cases, resamples)
    return Section(
        cases,
        {name: round(value, 1) for name, value in measure(np.ones(cases)).items()},
        {name: (round(low, 1), round(high, 1)) for name, (low, high) in spans.items()},
    )


def _percent(values: Weights, weights: Weights) -> float:
    return 100 * float(values @ weights / max(weights.sum(), 1e-9))
