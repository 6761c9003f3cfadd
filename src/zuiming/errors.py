"""One family of errors. Each message is one line for the user, and never quotes case text."""

from collections.abc import Iterator
from contextlib import contextmanager


class ZuimingError(Exception):
    """Something that the user can put right."""


class InputError(ZuimingError):
    """A text, file or data set cannot be used."""


class ModelError(ZuimingError):
    """A model folder is missing, damaged or too new."""


class RecipeError(ZuimingError):
    """A recipe or one of its settings is wrong."""


class OutputError(ZuimingError):
    """A result cannot be written where it was asked for."""


@contextmanager
def needing_extra(extra: str, work: str) -> Iterator[None]:
    """Around the imports of what a plain install lacks."""
    try:
        yield
    except ModuleNotFoundError as error:
        install = f'pip install ".[{extra}]" in its checkout'
        raise ZuimingError(
            f"{work} needs {error.name}: install zuiming with its [{extra}] extra ({install})"
        ) from error
