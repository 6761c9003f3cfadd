"""The heaviest term that the statute allows, for one charge and for several."""

from collections.abc import Sequence
from typing import NamedTuple

from zuiming.law.cards import Card


class Ceiling(NamedTuple):
    months: int
    life: bool
    detention_only: bool


def ceiling_of(card: Card | None) -> Ceiling:
    """A charge without stated tiers has only the general limit on a fixed term."""
    if not card or not card.tiers:
        return Ceiling(300, life=True, detention_only=False)
    kinds = {kind for tier in card.tiers for kind in tier.kinds}
    life = not kinds.isdisjoint(("life", "death"))
    return Ceiling(max(tier.max_months for tier in card.tiers), life, not life and "prison" not in kinds)


def combined(ceilings: Sequence[Ceiling]) -> Ceiling:
    """Article 69. Prison absorbs detention; detention stops at a year, prison at 20, or at 25 from a sum of 35."""
    prison = sum(ceiling.months for ceiling in ceilings if not ceiling.detention_only)
    if not prison:
        return Ceiling(min(12, sum(ceiling.months for ceiling in ceilings)), life=False, detention_only=True)
    return Ceiling(min(prison, 240 if prison < 420 else 300), any(ceiling.life for ceiling in ceilings), False)
