"""When the conduct in an account of the facts took place."""

import re
from calendar import monthrange
from datetime import date

from zuiming.text.numbers import number

_NUMBER = "[0-9一二三四五六七八九十]{1,3}"
_DATE = re.compile(
    rf"((?:19|20)[0-9]{{2}}|(?:一九|二[〇○零o0])[〇○零o0一二三四五六七八九]{{2}})"
    rf"(?:年(?:({_NUMBER})月(?:({_NUMBER})[日号])?)?|[-./]([0-9]{{1,2}})[-./]([0-9]{{1,2}}))"
)
_DIGITS = str.maketrans("〇○零o一二三四五六七八九", "0000123456789")
_CLAUSE = re.compile(r"[^,。;]*(?:[日月时年份许],[^,。;]*)?")
_PROCEDURE = re.compile(
    "抓获|投案|归案|到案|自首|鉴定|拘留|逮捕|取保|立案|起诉|出生|^生|判处|判决|释放|报案|退赔|退缴|赔偿|谅解"
)
_GOES_ON = re.compile("以来|至今|起|开始|以后|至案发")


def last_day_of_conduct(facts: str) -> date | None:
    """The latest date in normalised facts, leaving out arrests, appraisals, births and earlier convictions.

    A bare year or month counts to its end. Conduct that goes on from a date lasts until the latest date of any kind,
    and has no known end where there is no later one.
    """
    conduct, others, open_from = [], [], None
    for match in _DATE.finditer(facts):
        day = _latest_day(match)
        clause = _CLAUSE.match(facts, match.end() - 1, match.end() + 60)
        is_procedure = clause and _PROCEDURE.search(clause[0][1:])
        (others if is_procedure or facts.endswith("生于", 0, match.start()) else conduct).append(day)
        if _GOES_ON.match(facts, match.end()) and not is_procedure:
            open_from = day
    if open_from is None:
        return max(conduct, default=None)
    latest = max(conduct + others)
    return latest if latest > open_from else None


def birth_date(facts: str, start: int, end: int) -> date | None:
    """The first date within these offsets that is given as someone's birth."""
    for match in _DATE.finditer(facts, start, end):
        if facts.startswith(("生", "出生"), match.end()) or facts.endswith("生于", 0, match.start()):
            return _latest_day(match)
    return None


def _latest_day(match: re.Match[str]) -> date:
    month, day = (number(match[group] or match[group + 2] or "0") or 0 for group in (2, 3))
    year, month = int(match[1].translate(_DIGITS)), month if 1 <= month <= 12 else 12
    last = monthrange(year, month)[1]
    return date(year, month, day if 1 <= day <= last else last)
