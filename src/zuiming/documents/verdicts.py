"""What the court decided for each defendant."""

import re
from collections.abc import Iterator

from zuiming.cases import Verdict
from zuiming.documents.mentions import charges_named
from zuiming.documents.outline import Outline
from zuiming.documents.page import Page
from zuiming.documents.penalties import cited_articles, read_sentence
from zuiming.law.catalogue import catalogue

_ROLE = r"(?:被告(?:人|单位)?|上诉(?:人|单位))(?:\([^()]{2,30}\))?\)?:?"
_NAME = r"(?:(?!被告|上诉人)[^,。;:()]|\([^()]{1,9}\)(?=[^犯无(,。;]{2}))"
_PARTY = re.compile(rf"(?:^|(?<=[。院号书、审])){_ROLE}({_NAME}{{2,40}}?)(?=[,(。;])")
_DECIDED = re.compile(
    rf"{_ROLE}({_NAME}{{1,40}}?)(?:\([^()]{{1,40}}\))?,?(?:的行为)?(?:(?=犯|构成)|(无罪|不负刑事责任))"
)
_BY_CHARGE = re.compile(
    rf"以[^。;]{{2,60}}?罪,?(?:分别)?判处(?:原审)?{_ROLE}({_NAME}{{1,12}}?)(?=有期|拘役|管制|无期|死刑|罚金)"
)
_ITEM = re.compile(r"(?:^|(?<=[。;:)]))(?:[一二三四五六七八九十]{1,3}、|(?=撤销|维持))")
_EARLIER_CASE = re.compile(
    r"(?:[与同和]|连同|加上?|合并)(?:其|之|此)?(?:原|前)|原犯|前犯|前罪|原判|撤销|曾因|因犯|与[^,。;]{0,30}判决"
)
_COMBINED = re.compile(r"(?:决定|合并)(?:合并)?(?:对其)?执行")
_SUSPENDED = re.compile(r"缓刑(?:考验期限?为?)?[\d一二两三四五六七八九十壹贰叁肆伍]|宣告缓刑")
_LAW = re.compile(r"《([^《》]{2,80})》|(刑法|刑事诉讼法|解释)(?=第)")
_UPHELD = re.compile(r"维持原[判审]|准许[^。]{0,60}撤回[上抗]诉")
_FIRST_OFFENCE_ARTICLE = 102
_LONGEST_NAME = 12


def parties_named(page: Page, outline: Outline) -> list[str]:
    """The defendants that the header introduces."""
    end = outline.body if outline.body > outline.parties else outline.reasoning
    procedure = re.compile("指控|提起公诉|审理|查明|侦查终结").search(page.text, outline.parties, end)
    matches = _PARTY.finditer(page.text, outline.parties, procedure.start() if procedure else end)
    names = (page.quote(*match.span(1)) for match in matches if _is_name(match))
    return list(dict.fromkeys(names))


def _is_name(match: re.Match[str]) -> bool:
    if "单位" in match[0][:4]:
        return True
    return len(match[1]) <= _LONGEST_NAME and "原告" not in match[0] and not re.search("[因的、]|.于", match[1])


def read_verdicts(page: Page, outline: Outline) -> list[Verdict]:
    """An appeal's verdict is the first court's, with whatever the second one changed."""
    text = page.text
    verdicts = {}
    for start, end in _items(text, outline.ruling, outline.closing):
        verdicts |= _decisions(page, start, end)
    if outline.kind == "appeal":
        ruling = text[outline.ruling : outline.closing]
        if "发回" in ruling:
            return []
        if "维持" in ruling or _UPHELD.search(ruling):
            first = _decisions(page, outline.parties, outline.reasoning, sentenced=True)
            verdicts = _amended(first, verdicts)
    cited = _criminal_law_articles(text[outline.basis : outline.ruling])
    if not cited and outline.kind == "appeal":
        cited = _criminal_law_articles(text[outline.body : outline.reasoning])
    _share_articles(list(verdicts.values()), cited)
    return list(verdicts.values())


def _items(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """The numbered parts of a ruling, without what it quotes only to quash."""
    starts = sorted({start, *(match.end() for match in _ITEM.finditer(text, start, end))})
    for first, last in zip(starts, [*starts[1:], end], strict=True):
        if not text.startswith("撤销", first):
            yield first, last
        elif "缓刑" in text[first:last] and "即" not in text[first:last].partition("。")[0]:
            stop = re.compile("[。;]").search(
                text, first, last
            )  # a suspension is revoked, and the new sentence follows
            yield stop.end() if stop else last, last


def _decisions(page: Page, start: int, end: int, sentenced: bool = False) -> dict[str, Verdict]:
    text = page.text
    matches = sorted([*_DECIDED.finditer(text, start, end), *_BY_CHARGE.finditer(text, start, end)], key=re.Match.start)
    verdicts: dict[str, Verdict] = {}
    for match, last in zip(matches, [*map(re.Match.start, matches[1:]), end], strict=False):
        if sentenced:
            last = text.find("。", match.end(), last) + 1 or last
        if match.re is _DECIDED and match[2]:
            verdict = Verdict("", [], None, acquitted=True)
        else:
            verdict = _conviction(text, match.end() if match.re is _DECIDED else match.start(), last)
            if not verdict.charges or (sentenced and (not verdict.sentence or re.search("因|指控", match[1]))):
                continue
        for name in page.quote(*match.span(1)).split("、"):
            charges = [*verdicts[name].charges, *verdict.charges] if name in verdicts else verdict.charges
            verdicts[name] = Verdict(
                name, list(dict.fromkeys(charges)), verdict.sentence, [], verdict.suspended, not charges
            )
    return verdicts


def _conviction(text: str, start: int, end: int) -> Verdict:
    """The charges of this case alone, and the sentence to be served for everything."""
    earlier = _EARLIER_CASE.search(text, start, end)
    mentions = [
        mention
        for mention in charges_named(text, start, earlier.start() if earlier else end)
        if text[mention.start - 1] in "犯以成、和有;,"
    ]
    if not mentions:
        return Verdict("", [], None)
    combined = list(_COMBINED.finditer(text, start, end))
    penalty = combined[-1].end() if combined else mentions[0].end
    stop = text.find("。", penalty + 1, end)
    passage = text[penalty : stop if stop >= 0 else end]
    charges = [mention.charge or text[mention.start : mention.end] for mention in mentions]
    sentence = read_sentence(passage)
    return Verdict("", charges, sentence, suspended=_SUSPENDED.search(passage) is not None)


def _amended(first: dict[str, Verdict], second: dict[str, Verdict]) -> dict[str, Verdict]:
    for name, verdict in second.items():
        if name in first and verdict.charges and verdict.sentence is None:  # upheld without being spelt out
            second[name] = first[name]
    return first | second


def _criminal_law_articles(basis: str) -> list[str]:
    laws = list(_LAW.finditer(basis))
    numbers = [
        number
        for law, end in zip(laws, [*map(re.Match.start, laws[1:]), len(basis)], strict=False)
        if (law[1] or law[2]).endswith("刑法")
        for number in cited_articles(basis[law.end() : end])
    ]
    return [number for number in dict.fromkeys(numbers) if int(number.partition("-")[0]) >= _FIRST_OFFENCE_ARTICLE]


def _share_articles(verdicts: list[Verdict], cited: list[str]) -> None:
    """Courts cite the law once for everyone. An article that defines only another's charge is left out."""
    known = catalogue()
    defining = [
        {article for charge in verdict.charges if charge in known for article in known[charge].articles}
        for verdict in verdicts
    ]
    claimed = set().union(*defining)
    for verdict, own in zip(verdicts, defining, strict=True):
        if verdict.charges:
            verdict.articles = [article for article in cited if article in own or article not in claimed]
