"""Records, for a person to read."""

from collections.abc import Iterable, Iterator, Sequence

from rich.cells import cell_len
from rich.text import Text

from zuiming.cases import Evidence, Prediction, RankedCharge, RankedLabel, Sentence, Term, Verdict
from zuiming.cli.listing import console, printable

_STATUS_STYLES = {"answered": "green", "uncertain": "yellow", "out_of_scope": "red", "error": "red"}
_HEADING_WIDTH = 10
_WORTH_EXPLAINING = 0.01
_CONTEXT = 25  # characters shown on each side of a phrase
_FOOTER = "An aid, not legal advice. Probabilities assume a conviction. Suspension and fines are not predicted."


def show(results: Iterable[tuple[Prediction, str]]) -> None:
    """Each record comes with its text, in which the evidence is lit up."""
    screen, any_ranked = console(), False
    for record, text in results:
        name = printable(" ".join(str(part) for part in (record.source, record.id) if part))
        lines = [
            Text.assemble((name, "bold"), "  " * bool(name), (record.status, f"bold {_STATUS_STYLES[record.status]}"))
        ]
        for heading, parts in _sections(record, text):
            for place, part in enumerate(parts):
                lines.append(Text.assemble(((heading * (place == 0)).ljust(_HEADING_WIDTH), "dim"), part))
        screen.print(Text("\n").join(lines), end="\n\n", soft_wrap=True)
        any_ranked |= bool(record.charges) and record.status != "out_of_scope"
    if any_ranked:
        screen.print(_FOOTER, style="dim", soft_wrap=True)


def _sections(record: Prediction, text: str) -> Iterator[tuple[str, Iterable[Text | str]]]:
    yield "Note", map(printable, record.notes)
    if record.status in ("error", "out_of_scope"):
        yield "Verdict", map(_verdict, record.verdict or ())
        return
    if record.section:
        yield "Read", [record.section]
    yield "Charges", _ranking(record.charges)
    yield "Labels", _ranking(record.labels or [])
    if record.articles:
        cited = (
            Text(printable(f"{each.number} ({each.probability:.0%})"), "bold" if each.selected else "dim")
            for each in record.articles
        )
        yield "Articles", [Text(", ").join(cited)]
    if record.charges and record.articles:
        yield "Term", [_term(record.term)]
    if record.contrast:
        yield "Contrast", [printable(record.contrast.difference)]
    if evidence := record.entries()[0].evidence:
        yield "Facts", [_lit(text, evidence)]
    yield "Each", (printable(f"{each.name}: {_chosen(each.charges)}") for each in record.defendants or ())
    yield "Verdict", map(_verdict, record.verdict or ())
    yield (
        "Similar",
        (
            printable(
                f"{case.id}  {'、'.join(case.charges)}  {_sentence(case.sentence)}  {case.excerpt[: 2 * _CONTEXT]}"
            )
            for case in record.similar or ()
        ),
    )


def _ranking(entries: Sequence[RankedCharge | RankedLabel]) -> Iterator[Text]:
    names = [
        printable(f"{each.limb} ({each.name})" if isinstance(each, RankedCharge) and each.limb else each.name)
        for each in entries
    ]
    for entry, name in zip(entries, names, strict=True):
        line = Text(
            f"{'*' if entry.selected else ' '} {entry.probability:6.1%}  {name}", "bold" if entry.selected else ""
        )
        if entry.evidence and (entry.selected or entry.probability >= _WORTH_EXPLAINING):
            line.append(" " * (max(map(cell_len, names)) - cell_len(name)))
            line.append(printable("".join(f"  「{phrase.text}」" for phrase in entry.evidence[:3])), "not bold cyan")
        yield line


def _chosen(charges: list[RankedCharge]) -> str:
    return ", ".join(f"{each.name} ({each.probability:.0%})" for each in charges if each.selected)


def _term(term: Term | None) -> str:
    if term is None:
        return "no basis for one"
    basis = f"estimated from what {term.cases:,} past cases of this charge got"
    if term.kind == "life":
        return f"life or heavier, {basis}"
    central = _months(term.months or 0) + (" of detention (拘役)" if term.detention_only and term.months else "")
    return f"{central} (80% range: {term.low or 'no prison term'} to {_months(term.high or 0)}), {basis}"


def _months(months: int) -> str:
    return f"{months} month{'s' * (months != 1)}" if months else "no prison term"


def _sentence(sentence: Sentence | None) -> str:
    if sentence is None:
        return ""
    return "no prison term" if sentence.months == 0 else str(sentence)


def _verdict(verdict: Verdict) -> str:
    parts = (
        "、".join(verdict.charges),
        _sentence(verdict.sentence),
        "suspended" * verdict.suspended,
        "acquitted" * verdict.acquitted,
    )
    return printable(f"{verdict.defendant}: {', '.join(filter(None, parts))}")


def _lit(text: str, evidence: list[Evidence]) -> Text:
    """The stretches around the phrases."""
    lit, shown = Text(), 0
    phrases = sorted(evidence, key=lambda phrase: phrase.start)
    for phrase, limit in zip(phrases, [*(phrase.start for phrase in phrases[1:]), len(text)], strict=True):
        start = max(shown, phrase.start - _CONTEXT)
        lit.append("…" * (start > shown) + printable(text[start : phrase.start]))
        lit.append(printable(phrase.text), "black on yellow")
        shown = min(limit, phrase.end + _CONTEXT)
        lit.append(printable(text[phrase.end : shown]))
    return lit.append("…" * (shown < len(text.rstrip())))
