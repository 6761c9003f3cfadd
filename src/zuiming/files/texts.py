"""Files that hold one document each."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from threading import Lock

import msgspec

from zuiming.cases import MAX_TEXT_CHARACTERS, Source
from zuiming.errors import InputError
from zuiming.files.decoding import UNDECODABLE, decode
from zuiming.files.limits import check_unpacked
from zuiming.files.pages import page_text
from zuiming.files.rows import Row

_LEAST_PAGE_TEXT = 20  # a scanned page often carries a page number or a stamp as text
_PDFIUM = Lock()  # PDFium crashes when two threads call it


class DocumentFile(msgspec.Struct):
    content: bytes
    format: str
    source: Source | None

    @property
    def size(self) -> int:
        return len(self.content) + 100

    def rows(self) -> Iterator[Row]:
        try:
            yield Row(READERS[self.format](self.content), self.source)
        except InputError as error:
            yield Row("", self.source, error=str(error))


@contextmanager
def parsing(kind: str) -> Iterator[None]:
    """Whatever a library raises for a bad file, without its message, which may quote the file."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        if any(word in repr(error).lower() for word in ("password", "encrypt")):
            raise InputError("the file is encrypted; save a copy without the password") from error
        if "Cell limit" in str(error):
            raise InputError(
                "a sheet spans more than 100 million cells; delete the stray ones far from its table"
            ) from error
        raise InputError(f"the file is damaged, or is not {kind}") from error


def _plain(content: bytes) -> str:
    text = decode(content)
    if "\0" in text.rstrip("\0"):
        raise InputError(f"the file is {UNDECODABLE}")
    return text


def _html(content: bytes) -> str:
    return page_text(_plain(content))


def _word(content: bytes) -> str:
    from office_oxide import Document

    with parsing("a Word document"):
        check_unpacked(content)
        return Document.from_bytes(content, "docx" if content.startswith(b"PK") else "doc").plain_text()


def _pdf(content: bytes) -> str:
    from pypdfium2 import PdfDocument

    pages: list[str] = []
    length = 0
    with _PDFIUM, parsing("a PDF"), closing(PdfDocument(content)) as document:
        for page in document:
            with closing(page):
                pages.append(page.get_textpage().get_text_bounded())
            length += len(pages[-1])
            if length > MAX_TEXT_CHARACTERS:
                raise InputError(f"the text is over the limit of {MAX_TEXT_CHARACTERS:,} characters")
    blank = sum(len(page.strip()) < _LEAST_PAGE_TEXT for page in pages)
    if 2 * blank > len(pages):
        raise InputError(f"{blank} of the PDF's {len(pages)} pages have no text; if it is scanned, run OCR on it first")
    return "\n".join(pages)


READERS: dict[str, Callable[[bytes], str]] = {"text": _plain, "html": _html, "word": _word, "pdf": _pdf}
