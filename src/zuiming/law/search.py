"""Find charges by name, article number or words."""

import re

from zuiming.law.cards import cards
from zuiming.law.catalogue import Charge, catalogue, charges_under
from zuiming.law.names import candidates
from zuiming.text.normalise import normalise
from zuiming.text.numbers import number

_ARTICLE = re.compile(r"(?:刑法)?第?([0-9零一二三四五六七八九十百]+)条?(?:[之-]([0-9一二三四五六七八九十]+))?")


def find_charges(query: str) -> list[Charge]:
    """What a name can mean; else an article's charges; else those whose name, or failing that card, has the words."""
    plain = normalise(query)
    if named := candidates(query):
        return [catalogue()[name] for name in named]
    if match := _ARTICLE.fullmatch(plain):
        return charges_under("-".join(str(number(numeral)) for numeral in match.groups() if numeral))
    by_name = [each for each in catalogue().values() if plain in normalise(f"{each.name} {cards()[each.name].english}")]
    return by_name or [each for each in catalogue().values() if plain in normalise(_words(each))]


def _words(charge: Charge) -> str:
    card = cards()[charge.name]
    return ",".join((charge.chapter, charge.section, card.elements, *card.court_words, *card.everyday_words))
