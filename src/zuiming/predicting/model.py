"""A model as users hold it: texts in, records out."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from os import PathLike
from pathlib import Path
from typing import NamedTuple, Protocol, Self

from zuiming.cases import MAX_TEXT_CHARACTERS, Prediction, SimilarCase
from zuiming.documents import Document, read_document
from zuiming.documents.defendants import defendants_named
from zuiming.errors import InputError
from zuiming.law.cards import OWN_CARDS, Card, cards, read_cards
from zuiming.models.folder import SHIPPED, Manifest, load_scorer, read_manifest
from zuiming.models.protocol import Reading, Scorer, best
from zuiming.models.ranker import Ranker
from zuiming.predicting.defendants import add_defendants
from zuiming.predicting.notes import Note
from zuiming.predicting.records import Recorder
from zuiming.predicting.suspects import in_court_words
from zuiming.text.normalise import Packed, is_blank, pack

TOP = 5
_BATCH_TEXTS, _BATCH_CHARACTERS = 512, 400_000


class Library(Protocol):
    def similar(self, facts: str, prediction: Prediction) -> list[SimilarCase]: ...


class _Options(NamedTuple):
    top: int
    explain: bool
    library: Library | None


class Model:
    """It keeps no state between calls, so threads may share one."""

    def __init__(self, manifest: Manifest, scorer: Scorer, own_cards: dict[str, Card]) -> None:
        self.manifest, self._scorer = manifest, scorer
        self._cards = cards() | own_cards if manifest.task == "charges" else own_cards
        self._recorder = Recorder(manifest, self._cards, scorer.outcomes if isinstance(scorer, Ranker) else None)
        self._places = {name: label for label, name in enumerate(manifest.labels)}

    @classmethod
    def load(cls, folder: str | PathLike[str] | None = None) -> Self:
        path = SHIPPED if folder is None else Path(folder)
        manifest = read_manifest(path)
        scorer = load_scorer(path, manifest)
        return cls(manifest, scorer, read_cards(path / OWN_CARDS) if OWN_CARDS in manifest.checksums else {})

    def card(self, name: str) -> Card | None:
        return self._cards.get(name)

    def predict(
        self, text: str, *, top: int = TOP, explain: bool = False, library: Library | None = None
    ) -> Prediction:
        """The record for the facts of a case, or for a whole judgment or indictment."""
        return next(self.predict_many([text], top=top, explain=explain, library=library))

    def predict_many(
        self,
        texts: Iterable[str],
        *,
        top: int = TOP,
        explain: bool = False,
        library: Library | None = None,
        threads: int = 1,
    ) -> Iterator[Prediction]:
        """One record for each text, in order. A text that cannot be used gets an `error` record."""
        if isinstance(texts, str):
            raise InputError("predict_many takes several texts; give one text to predict")
        if top < 1 or threads < 1:
            raise InputError("top and threads must be at least 1")
        predict = partial(self._predict_batch, options=_Options(top, explain, library))
        batches = _batches(texts)
        return (
            record
            for batch in (_in_threads(predict, batches, threads) if threads > 1 else map(predict, batches))
            for record in batch
        )

    def _predict_batch(self, texts: list[str], options: _Options) -> list[Prediction]:
        inputs = [_refusal(text) or _facts_in(text) for text in texts]
        usable = [each for each in inputs if not isinstance(each, Prediction)]
        answers = iter(self._answer(usable, options) if usable else ())
        return [each if isinstance(each, Prediction) else next(answers) for each in inputs]

    def _answer(self, inputs: Sequence[str | Document], options: _Options) -> list[Prediction]:
        facts = [each if isinstance(each, str) else each.facts for each in inputs]
        worded = list(map(in_court_words, facts)) if isinstance(self._scorer, Ranker) else facts
        packed = pack(worded)
        top = max(options.top, TOP)  # defendants and similar cases go by the usual five
        plain = packed.texts()
        records = self._recorder.records(self._read(worded, packed, top), packed, plain, top)
        if self.manifest.task == "charges":
            known = (() if isinstance(each, str) else each.defendants for each in inputs)
            named = zip(records, plain, map(defendants_named, plain, known), strict=True)
            if several := [case for case in named if case[2] and case[0].status != "out_of_scope"]:
                add_defendants(several, lambda texts: self._read(texts, pack(texts), TOP), self.manifest.labels)
        for record, each, text, read in zip(records, inputs, facts, worded, strict=True):
            if isinstance(each, Document):
                record.section, record.verdict = each.section, each.verdict or None
            if options.explain:
                self._explain(record, text, read, [(0, len(text))] if isinstance(each, str) else each.spans)
            if options.library is not None:
                record.similar = options.library.similar(text, record)
            if options.top < top:
                record.cut_to(options.top)
        return records

    def _read(self, facts: list[str], packed: Packed, top: int) -> Reading:
        if isinstance(self._scorer, Ranker):
            return self._scorer.read(packed, top)
        scores = self._scorer.score(facts)
        return Reading(*best(scores, max(top, int((scores >= min(self.manifest.thresholds)).sum(axis=1).max()))))

    def _explain(self, record: Prediction, facts: str, read: str, spans: list[tuple[int, int]]) -> None:
        from zuiming.predicting.evidence import evidence_in  # its dictionary of words is slow to load

        weights = self._scorer.weigh(read, [self._places[name] for name, _, _ in record.ranked(self.manifest.task)])
        for entry, evidence in zip(record.entries(), evidence_in(facts, weights, spans), strict=True):
            entry.evidence = evidence


def _refusal(text: object) -> Prediction | None:
    if not isinstance(text, str):
        return Prediction.error(Note.NOT_TEXT())
    if len(text) > MAX_TEXT_CHARACTERS:
        return Prediction.error(Note.TOO_LONG(f"{MAX_TEXT_CHARACTERS:,}"))
    return Prediction.error(Note.EMPTY()) if is_blank(text) else None


def _facts_in(text: str) -> str | Document | Prediction:
    """Plain facts as they are, a document in its parts, or the record for a document without facts."""
    document = read_document(text)
    if document is None or document.section:
        return document or text
    notes = [Note.NO_FACTS(document.reason)]
    return Prediction(None, "out_of_scope", [], [], None, notes, verdict=document.verdict or None)


def _batches(texts: Iterable[str]) -> Iterator[list[str]]:
    batch, size = [], 0
    for text in texts:
        batch.append(text)
        size += len(text) if isinstance(text, str) else 0
        if len(batch) == _BATCH_TEXTS or size >= _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _in_threads(
    predict: "partial[list[Prediction]]", batches: Iterable[list[str]], threads: int
) -> Iterator[list[Prediction]]:
    """Unlike the pool's own `map`, this reads only a few batches ahead."""
    with ThreadPoolExecutor(threads) as pool:
        pending: deque[Future[list[Prediction]]] = deque()
        for batch in batches:
            pending.append(pool.submit(predict, batch))
            if len(pending) > threads:
                yield pending.popleft().result()
        yield from (future.result() for future in pending)
