"""Write beside a place and rename into it, so that a failure leaves what was there untouched."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from zuiming.errors import OutputError


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yield a path at which to make a file or folder. It takes the place of `target` if the block ends well."""
    target = target.resolve()
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        scratch = TemporaryDirectory(prefix=f".{target.name}.", dir=target.parent)
    except OSError as error:
        raise OutputError(f"cannot write {target}: {error.strerror}") from error
    with scratch as name:
        draft, former = Path(name) / f"new{target.suffix}", Path(name) / "former"
        yield draft
        try:
            if draft.is_dir() and target.is_dir():
                target.rename(former)  # no system renames onto a folder that holds files
            draft.replace(target)
        except OSError as error:
            raise OutputError(f"cannot write {target}: {error.strerror}") from error
        finally:
            if former.exists() and not target.exists():
                former.rename(target)
