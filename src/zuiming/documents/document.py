"""A whole document, read into the parts that a prediction and its record need."""

import msgspec

from zuiming.cases import Verdict
from zuiming.documents.facts import find_facts
from zuiming.documents.outline import may_be_document, outline_of
from zuiming.documents.page import Page, Span
from zuiming.documents.parties import parties_named
from zuiming.documents.verdicts import read_verdicts

_NO_FACTS = "no account of the facts was found in the document"
_NOT_A_TRIAL = {
    "civil": "this is a civil, administrative or enforcement document, with no facts of a crime",
    "execution": "this is a ruling on a sentence being served, with no facts of a crime",
}


class Document(msgspec.Struct):
    spans: list[Span]  # the facts, as offsets in the text as given
    facts: str  # those spans, joined by line ends
    section: str | None  # which part they come from; None where no facts were found
    reason: str | None  # why none were found
    verdict: list[Verdict]
    case_number: str | None
    defendants: list[str]


def read_document(text: str) -> Document | None:
    """A judgment, ruling or indictment in its parts, or None for any other text."""
    if not may_be_document(text):
        return None
    page = Page(text)
    outline = outline_of(page.text)
    if outline is None:
        return None
    number = page.quote(*outline.number) if outline.number else None
    if outline.kind in _NOT_A_TRIAL:
        return Document([], "", None, _NOT_A_TRIAL[outline.kind], [], number, [])
    parties = parties_named(page.text, outline)
    verdict, defendants = read_verdicts(page, outline, parties), [page.quote(*name) for name in parties]
    facts = find_facts(page.text, outline)
    if facts is None:
        return Document([], "", None, _NO_FACTS, verdict, number, defendants)
    spans = [given for span in facts.spans for given in page.given_spans(*span)]
    return Document(
        spans, "\n".join(text[start:end] for start, end in spans), facts.section, None, verdict, number, defendants
    )
