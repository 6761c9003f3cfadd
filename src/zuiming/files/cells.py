"""A record as the cells of one spreadsheet row."""

from typing import Any

from zuiming.cases import Prediction, RankedCharge, Verdict

RESULT_COLUMNS = (
    "id",
    "status",
    "predicted_charges",
    "predicted_labels",
    "probability",
    "alternatives",
    "predicted_articles",
    "predicted_months",
    "months_low",
    "months_high",
    "notes",
    "defendant_charges",
    "court_charges",
    "court_verdict",
    "agrees_with_court",
    "section",
    "evidence",
    "similar_cases",
    "source_file",
    "source_row",
)
_RESERVED = frozenset(RESULT_COLUMNS)


def cells_of(prediction: Prediction, given: dict[str, Any]) -> dict[str, Any]:
    """The results that apply, then the input's own cells. Those keep their names unless a result has taken one."""
    cells = {"id": prediction.id, "status": prediction.status, "notes": " ".join(prediction.notes)}
    cells |= {name: cell for name, cell in _results(prediction).items() if cell is not None and cell != ""}
    for name, cell in given.items():
        if name != "id":
            while name in _RESERVED or name in cells:
                name = f"input_{name}"
            cells[name] = cell
    return cells


def _results(prediction: Prediction) -> dict[str, Any]:
    ranked = prediction.ranked("charges") or prediction.ranked("labels")
    selected = [name for name, _, chosen in ranked if chosen]
    leading = ranked or prediction.ranked("articles")
    cells: dict[str, Any] = {
        "predicted_charges" if prediction.charges else "predicted_labels": "; ".join(selected),
        "probability": leading[0][1] if leading else None,
        "alternatives": "; ".join([f"{name} {chance:.2f}" for name, chance, chosen in ranked if not chosen]),
        "predicted_articles": "; ".join([article.number for article in prediction.articles if article.selected]),
        "section": prediction.section,
    }
    if term := prediction.term:
        months = term.months if term.kind == "months" else "life or heavier"
        cells |= {"predicted_months": months, "months_low": term.low, "months_high": term.high}
    if source := prediction.source:
        cells |= {"source_file": source.file, "source_row": source.row}
    if prediction.verdict:
        found = dict.fromkeys(charge for verdict in prediction.verdict for charge in verdict.charges)
        cells["court_charges"] = "; ".join(found)
        cells["court_verdict"] = "; ".join(map(_verdict, prediction.verdict))
        cells["agrees_with_court"] = _agreement(set(selected), set(found)) if prediction.charges else None
    if prediction.defendants:
        cells["defendant_charges"] = "; ".join(f"{one.name}: {_selected(one.charges)}" for one in prediction.defendants)
    if prediction.charges and prediction.charges[0].evidence:
        cells["evidence"] = "; ".join(evidence.text for evidence in prediction.charges[0].evidence)
    if prediction.similar:
        cells["similar_cases"] = "; ".join(f"{case.id}: {', '.join(case.charges)}" for case in prediction.similar)
    return cells


def _agreement(predicted: set[str], found: set[str]) -> str:
    return "yes" if predicted == found else "partly" if predicted & found else "no"


def _selected(charges: list[RankedCharge]) -> str:
    return ", ".join(charge.name for charge in charges if charge.selected)


def _verdict(verdict: Verdict) -> str:
    sentence = [str(verdict.sentence)] if verdict.sentence else []
    outcome = ["acquitted"] if verdict.acquitted else [*verdict.charges, *sentence]
    return f"{verdict.defendant}: {', '.join(outcome)}{' (suspended)' if verdict.suspended else ''}"
