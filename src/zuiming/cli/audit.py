"""`zuiming data audit`."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from zuiming.cli.predict import SOME_ROWS_FAILED

if TYPE_CHECKING:
    from zuiming.evaluation.audit import Audit, Finding


def audit(
    paths: Annotated[list[Path], typer.Argument(help="The splits, training first, or a folder that holds them.")],
    style: Annotated[
        Literal["table", "json"], typer.Option("--format", help="JSON lists every finding and label.")
    ] = "table",
    column: Annotated[str | None, typer.Option(metavar="NAME", help="The column that holds the text.")] = None,
    show: Annotated[int, typer.Option(min=0, help="How many findings of each kind the table lists.")] = 5,
) -> None:
    """List duplicates, leaked answers and doubtful labels by line, with the label distribution. Changes nothing."""
    from zuiming.cli import listing
    from zuiming.cli.progress import shown_progress
    from zuiming.evaluation import audit as checks

    with shown_progress() as progress:
        result = checks.audit(paths, column, progress)
    if style == "json":
        listing.show_json(result)
    else:
        _show_distributions(result)
        _show_findings(result, show)
    if result.findings["unreadable"]:
        raise typer.Exit(SOME_ROWS_FAILED)


def _show_distributions(result: "Audit") -> None:
    from zuiming.cli.listing import show_table

    rows = [
        (
            split.name,
            task,
            *next(iter(own.counts.items())),
            own.cases,
            own.several,
            len(own.counts),
            *own.bands.values(),
        )
        for split in result.splits
        for task, own in split.distributions.items()
    ]
    if rows:
        header = ["Split", "Kind", "Commonest", "Its cases", "Cases", "With several", "Labels", "≤10", "11–100", ">100"]
        show_table("Labels, and how many of them have so many cases", header, rows, words=3)


def _show_findings(result: "Audit", most: int) -> None:
    from zuiming.cli.listing import show_line, show_table
    from zuiming.evaluation.audit import CHECKS

    names = [split.name for split in result.splits]
    rows = [["Cases", *(split.cases for split in result.splits)]]
    for check, findings in result.findings.items():
        counts = Counter(finding.split for finding in findings)
        rows.append([CHECKS[check], *(counts[name] for name in names)])
    show_table("Findings", ["", *names], rows)
    for check, findings in result.findings.items():
        if findings and most:
            show_line(CHECKS[check], "bold")
            for finding in findings[:most]:
                show_line(f"  {_described(finding)}")
            if len(findings) > most:
                show_line(f"  and {len(findings) - most:,} more", "dim")


def _described(finding: "Finding") -> str:
    return f"{finding.place}: {finding.detail}" + (f" ({finding.original})" if finding.original else "")
