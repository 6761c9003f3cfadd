"""`zuiming library`: add, list and remove decided cases."""

import sys
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import Annotated, Literal

import msgspec
import typer

from zuiming.cases import Case
from zuiming.cli.predict import SOME_ROWS_FAILED
from zuiming.errors import InputError

library = typer.Typer(help="Keep decided cases, to see the most similar ones with a prediction.", no_args_is_help=True)

Folder = Annotated[Path, typer.Option("--library", metavar="DIR", help="The library's folder.")]

_COLUMNS = ("id", "charges", "term", "source", "facts")
_SHOWN_FAILURES = 20
_SHOWN_CASES = 50
_OPENING_CHARACTERS = 24


@library.command()
def add(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Anything that predict reads.")],
    folder: Folder,
    column: Annotated[str | None, typer.Option(metavar="NAME", help="The column that holds the text.")] = None,
) -> None:
    """Add judgments or labelled cases, with their outcomes. The library is made if there is none."""
    from zuiming.cli.progress import shown_progress
    from zuiming.files.reading import find_files, read_rows
    from zuiming.library.reading import usable_cases
    from zuiming.library.store import Library

    failures = 0

    def report(failure: str) -> None:
        nonlocal failures
        failures += 1
        if failures <= _SHOWN_FAILURES:
            progress.say(failure)

    with shown_progress() as progress:
        files = find_files(paths, progress)
        with Library.open(folder, create=True) as store:
            added = store.add(usable_cases(read_rows(files, column), report), progress)
            total = store.count()
    typer.echo(f"{added.new:,} added, {added.known:,} already there, {failures:,} failed; {folder} holds {total:,}")
    if failures:
        raise typer.Exit(SOME_ROWS_FAILED)


@library.command("list")
def list_cases(
    folder: Folder,
    charge: Annotated[str | None, typer.Option(metavar="NAME", help="Only cases of this charge.")] = None,
    id: Annotated[str | None, typer.Option(help="Only cases with this id.")] = None,
    by: Annotated[
        Literal["charge", "source"] | None, typer.Option(help="Count the whole library's cases instead.")
    ] = None,
    limit: Annotated[int | None, typer.Option(metavar="N", min=1, help="A table shows 50 unless told.")] = None,
    format: Annotated[
        Literal["table", "jsonl"], typer.Option(help="jsonl gives whole cases, which add can read.")
    ] = "table",
) -> None:
    """Show the stored cases."""
    from zuiming.cli.listing import show_table
    from zuiming.law import names
    from zuiming.library.store import Library

    if by and (charge or id):
        raise InputError("--by counts the whole library, and does not go with --charge or --id")
    with Library.open(folder) as store:
        if charge and charge not in store.charges():
            charge = names.resolve(charge)  # a misspelt name is an error, and not an empty list
        total = f"{store.count():,} cases in {folder}"
        if by:
            counts = (store.charges() if by == "charge" else store.files()).most_common(limit)
            if format == "jsonl":
                _write_lines({by: name, "cases": count} for name, count in counts)
            else:
                show_table(total, [by, "cases"], [(name or "-", count) for name, count in counts])
        elif format == "jsonl":
            _write_lines(islice(store.cases(id=id, charge=charge), limit))
        else:
            rows = list(map(_row, islice(store.cases(id=id, charge=charge), limit or _SHOWN_CASES)))
            show_table(f"{len(rows):,} of {total}", _COLUMNS, rows, words=len(_COLUMNS))


@library.command()
def remove(
    folder: Folder,
    ids: Annotated[list[str] | None, typer.Argument(metavar="[ID]...", help="As list shows them.")] = None,
    source: Annotated[str | None, typer.Option(metavar="FILE", help="Cases that came from this file.")] = None,
) -> None:
    """Remove cases, and erase their text from the library's file."""
    from zuiming.cli.progress import shown_progress
    from zuiming.library.store import Library

    if not ids and source is None:
        raise InputError("name the ids to remove, or a file with --source")
    with Library.open(folder) as store, shown_progress() as progress:
        removed = store.remove(ids or (), source, progress)
        total = store.count()
    typer.echo(f"{removed:,} removed; {folder} holds {total:,}")


def _row(case: Case) -> tuple[str, ...]:
    opening = " ".join(case.text[:_OPENING_CHARACTERS].split()) + "…" * (len(case.text) > _OPENING_CHARACTERS)
    return case.id or "", "; ".join(case.charges or ()), str(case.sentence or ""), str(case.source or ""), opening


def _write_lines(records: Iterable[object]) -> None:
    sys.stdout.buffer.writelines(msgspec.json.encode(record) + b"\n" for record in records)
