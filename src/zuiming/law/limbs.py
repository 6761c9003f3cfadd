"""The limb of a selective charge that the facts support: 贩卖毒品罪 within 走私、贩卖、运输、制造毒品罪."""

from zuiming.law.cards import Card
from zuiming.law.names import limb_parts
from zuiming.text.normalise import fold

_RIVAL_SHARE = 0.6  # a second alternative needs this share of the first one's mentions


class Limbs:
    def __init__(self, pattern: str, card: Card | None) -> None:
        words = card.limb_words if card else {}
        self._parts = [
            {limb: tuple({fold(word) for word in (limb, *words.get(limb, ()))}) for limb in part}
            for part in limb_parts(pattern)
        ]
        self._full_name = "".join("、".join(part) for part in self._parts)

    def supported(self, facts: str) -> str | None:
        """From normalised facts. None where they single out no limb."""
        name = "".join(_chosen(part, facts) for part in self._parts)
        return None if name == self._full_name else name


def _chosen(part: dict[str, tuple[str, ...]], facts: str) -> str:
    if len(part) == 1:
        return next(iter(part))
    mentions = [sum(map(facts.count, words)) for words in part.values()]
    enough = _RIVAL_SHARE * max(mentions)
    return "、".join([limb for limb, count in zip(part, mentions, strict=True) if count >= enough])
