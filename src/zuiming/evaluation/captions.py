"""What the terminal and the HTML report call each figure, in the order in which they show them."""

from collections.abc import Iterator
from typing import NamedTuple

from zuiming.evaluation.evaluate import Report, Section
from zuiming.evaluation.metrics import BANDS

BAND_CAPTIONS = {
    band: f"{fewest} or more training cases" if band == "high" else f"{fewest} to {most} training cases"
    for band, (fewest, most) in BANDS.items()
}
CAPTIONS = {
    "score": "Score",
    **{
        f"{average}_{name}": f"{average.title()} {caption}"
        for average in ("micro", "macro")
        for name, caption in (("precision", "precision"), ("recall", "recall"), ("f1", "F1"))
    },
    "case_f1": "Mean F1 of a case",
    "accuracy": "Accuracy (whole set right)",
    "top1": "Right label first",
    "top3": "Right label in the top 3",
    "top5": "Right label in the top 5",
    **{f"{band}_f1": f"F1, {caption}" for band, caption in BAND_CAPTIONS.items()},
    "absent_from_gold": "Selected labels that no case has",
    "calibration_error": "Calibration error",
    "answered": "Answered",
    "right_when_answered": "Right when answered",
    "abstained": "No readable answer",
    "in_range": "Term inside the 80% range",
    "range_ratio": "Median range, high over low",
}


class Line(NamedTuple):
    caption: str
    value: str
    interval: str


def line_of(section: Section, name: str) -> Line:
    low_high = section.intervals.get(name)
    return Line(CAPTIONS[name], f"{section.figures[name]:.1f}", "{:.1f}–{:.1f}".format(*low_high) if low_high else "")


def lines_of(section: Section) -> Iterator[Line]:
    return (line_of(section, name) for name in CAPTIONS if name in section.figures)


def notes_on(report: Report) -> list[str]:
    """How to read the figures."""
    notes = [report.macro_rule]
    if report.scorer == "zuiming":
        notes.append("Score is the mean of micro and macro F1; for the term, CAIL2018's points.")
        notes.append("A case turned away as out of scope is a miss.")
    else:
        notes.append(f"Scores follow the official {report.scorer} rules, times 100.")
    if any(section.intervals for section in report.sections.values()):
        notes.append("Intervals are 95% bootstrap intervals over the cases.")
    counts = ", ".join(f"{count:,} {status.replace('_', ' ')}" for status, count in report.statuses.items())
    return [*notes, f"Records: {counts}."]
