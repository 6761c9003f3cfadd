"""Whether a text is a court's or a procuratorate's document, and where its main parts begin."""

import re
from typing import Literal, NamedTuple

Kind = Literal["judgment", "appeal", "indictment", "execution", "civil"]

# Tried on every input as it is given, so it starts with a literal and allows for spaces and traditional forms.
_SIGN = re.compile(
    r"院(?:[\s、。,，.]{0,40}+(?:[刑民行起不執执]\s*[事政诉訴起行]|被\s*告|上\s*[诉訴]\s*人|附\s*[带帶]|原\s*[审審告]|被\s*害\s*人)"
    r"|\s{0,9}+[认認]\s*[为為爲])"
)
_TITLE = re.compile(
    r"(?:法院|检察院|^)[、)]?(?P<title>(?:刑事(?:附带民事(?:公益诉讼)?)?|民事|行政(?:赔偿)?|执行)(?:判决|裁定|调解)书|不?起诉书)"
    r"(?=[、(〔\[【]|[^。,]{0,24}\d号|公诉机关|原公诉|被告|原告|上诉人|自诉人|罪犯)"
)
_PARTIES = re.compile(
    r"(?:原?公诉机关|抗诉机关)[^。,]{0,30}?检察院(?:[^。,指]{0,8}分院)?[。,、.]?(?:被告|上诉人|附带民事|原审|被害人)"
)
_HEAD = 3000  # a saved page has its menus above the title
_REASONING = re.compile(
    r"本[院庭](?:经?(?:审理|审查|再审|二审|复核|评议)后?)?认为|合议庭(?:经?评议后?)?认为|判决理由|裁判理由|本院(?:综合)?评判如下"
)
_RULING = re.compile(r"(?:判决|裁定|判处)如下[:,;。]?|之?规定,?(?:判决|裁定):|判决结果:?(?=被告|[一1]、)")
_BASIS = re.compile(r"(?:依照|依据|根据)[^。《]{0,6}《?(?:中华人民共和国)?刑")
_CLOSING = re.compile(r"如不服本(?:判决|裁定)|本(?:判决|裁定)为终审|审判[长员]|附:|附录")
_PROCEDURE_END = re.compile(r"(?:审理|审查|复核)(?:完毕|终结)[。,;.]?")
_APPEAL = re.compile(r"原公诉机关|抗诉机关|原审被告|上诉人|[刑再]终字?第?\d")
_EXECUTION = re.compile(r"刑[更执减假]字?第?\d|执行机关[^。]{0,80}(?:减刑|假释)|(?:减刑|假释|撤销缓刑)建议")
_NUMBER = re.compile(r"[(〔\[【]\d{4}[)〕\]】][^。,、()]{1,24}?号")


class Outline(NamedTuple):
    """Offsets in a page's text. A part that is missing is empty, and stands where it would have begun."""

    kind: Kind
    number: tuple[int, int] | None
    parties: int
    body: int
    reasoning: int
    basis: int
    ruling: int
    closing: int


def may_be_document(given: str) -> bool:
    """A quick test that most plain facts fail."""
    return "院" in given and _SIGN.search(given) is not None


def outline_of(text: str) -> Outline | None:
    title = _TITLE.search(text, 0, _HEAD)
    parties = _PARTIES.search(text, 0, _HEAD)
    if title and not parties and _is_cited(text, title):
        title = None
    start = parties.start() if parties else title.end() if title else 0
    reasoning = _REASONING.search(text, start)
    rulings = list(_RULING.finditer(text, reasoning.end() if reasoning else start))
    if not (title or parties or (reasoning and rulings and _BASIS.search(text, reasoning.end()))):
        return None
    ruling = rulings[-1].end() if rulings else len(text)
    basis = _basis(text, reasoning.start() if reasoning else start, ruling)
    end = reasoning.start() if reasoning else basis
    procedure = _PROCEDURE_END.search(text, start, end)
    body = procedure.end() if procedure else start
    closing = _CLOSING.search(text, ruling)
    number = _NUMBER.search(text, title.end(), title.end() + 40) if title else _NUMBER.search(text, 0, start)
    kind = _kind(title["title"] if title else "", text[max(0, start - 40) : min(end, max(body, start + 300))])
    return Outline(
        kind, number and number.span(), start, body, end, basis, ruling, closing.start() if closing else len(text)
    )


def _is_cited(text: str, title: re.Match[str]) -> bool:
    """Facts name judgments too, but inside a sentence and with no reasoning after them."""
    return bool(re.search("[。,]", text[: title.start()])) and not _REASONING.search(text, title.end())


def _basis(text: str, start: int, ruling: int) -> int:
    """The sentence before the ruling, in which the court cites the law."""
    if ruling == len(text):
        return ruling
    found = [match.start() for match in _BASIS.finditer(text, start, ruling)]
    sentence = text.rfind("。", start, found[-1] if found else ruling - 1) + 1
    return next((position for position in found if position >= sentence), max(start, sentence))


def _kind(title: str, header: str) -> Kind:
    if title.endswith("起诉书"):
        return "indictment"
    if title and not title.startswith("刑事"):
        return "civil"
    if _APPEAL.search(header):
        return "appeal"
    return "execution" if "公诉机关" not in header and _EXECUTION.search(header) else "judgment"
