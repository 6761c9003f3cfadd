"""`zuiming data`, and its command `build`."""

from pathlib import Path
from typing import Annotated

import typer

from zuiming.cli.audit import audit
from zuiming.cli.fetch import fetch

data = typer.Typer(help="Build, check and download data sets.", no_args_is_help=True)
data.command()(audit)
data.command()(fetch)


@data.command()
def build(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Judgments: files, tables or folders.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The folder to make.")],
    column: Annotated[str | None, typer.Option(metavar="NAME", help="The column that holds the judgment.")] = None,
    dev: Annotated[float, typer.Option(metavar="SHARE", min=0, max=1, help="The share of cases for dev.")] = 0.1,
    test: Annotated[float, typer.Option(metavar="SHARE", min=0, max=1, help="The share of cases for test.")] = 0.1,
    seed: Annotated[int, typer.Option(help="Another seed gives another split.")] = 0,
) -> None:
    """Turn judgments into a training set, with the facts as text and the verdict as labels."""
    from zuiming.cli.progress import shown_progress
    from zuiming.training.building import Split, build_data

    with shown_progress() as progress:
        report = build_data(paths, output, column, Split(dev, test, seed), progress)
    typer.echo(f"Read {report.read:,} rows into {output}")
    for name, count in report.written.items():
        typer.echo(f"{count:>9,}  {name}.jsonl")
    for reason, count in report.skipped.items():
        typer.echo(f"{count:>9,}  skipped: {reason}")
