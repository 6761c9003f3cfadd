"""`zuiming charges`."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from zuiming.errors import InputError

if TYPE_CHECKING:
    from zuiming.law.cards import Card, Tier
    from zuiming.law.catalogue import Charge

_KINDS = {
    "fine": "罚金",
    "surveillance": "管制",
    "detention": "拘役",
    "prison": "有期徒刑",
    "life": "无期徒刑",
    "death": "死刑",
}


def charges(
    query: Annotated[str | None, typer.Argument(help="A name in any form, an article number or a word.")] = None,
    style: Annotated[Literal["table", "json"], typer.Option("--format")] = "table",
) -> None:
    """List today's charges, or show the card of one."""
    import msgspec

    from zuiming.cli import listing
    from zuiming.law.cards import cards
    from zuiming.law.catalogue import catalogue
    from zuiming.law.names import is_charge
    from zuiming.law.search import find_charges

    found = find_charges(query) if query else list(catalogue().values())
    if not found:
        raise InputError(f"no charge matches {listing.printable(query or '')}")
    if style == "json":
        listing.show_json([msgspec.to_builtins(cards()[each.name]) | msgspec.to_builtins(each) for each in found])
    elif len(found) == 1:
        _show_card(found[0], cards()[found[0].name])
    else:
        title = (
            f"{query} is ambiguous: it may be any of these" if query and is_charge(query) else f"{len(found)} charges"
        )
        rows = [(", ".join(each.articles), each.name, cards()[each.name].english) for each in found]
        listing.show_table(title, ("Article", "Charge", "In English"), rows, words=3)


def _show_card(charge: "Charge", card: "Card") -> None:
    from zuiming.cli.listing import show_line

    show_line(f"{charge.name}  {card.english}", "bold")
    since = f"{card.since}; before that, usually {card.earlier}" if card.earlier else str(card.since or "")
    sections = {
        "Law": [" · ".join(filter(None, (charge.citation, charge.chapter, charge.section)))],
        "Since": [since],
        "Elements": [card.elements],
        "Penalty": map(_tier, card.tiers),
        "Neighbours": (f"{each.name}：{each.difference}" for each in card.neighbours),
        "In court": ["、".join(card.court_words)],
        "Everyday": ["、".join(card.everyday_words)],
        "Examples": card.examples[:3] + card.everyday[:2],
    }
    for heading, lines in sections.items():
        for place, line in enumerate(filter(None, lines)):
            show_line(f"{heading * (place == 0):<12}{line}")
    show_line("This card is model-written. Check it against the statute before you rely on it.", "dim")


def _tier(tier: "Tier") -> str:
    months = f" ({tier.min_months} to {tier.max_months} months)" if tier.max_months else ""
    return f"{tier.when}：{'、'.join(_KINDS[kind] for kind in tier.kinds)}{months}"
