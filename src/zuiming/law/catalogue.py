"""Today's charges: official name, articles and place in the Criminal Law."""

import csv
from functools import cache
from pathlib import Path

import msgspec


class Charge(msgspec.Struct, frozen=True):
    name: str
    articles: tuple[str, ...]  # "133-1" is 第一百三十三条之一; the one that defines the offence comes first
    citation: str
    chapter: str
    section: str
    limbs: str  # a selective charge's name with its alternatives as [a|b], else empty
    former_names: tuple[str, ...]  # written like `limbs`


@cache
def catalogue() -> dict[str, Charge]:
    """By official name, in the order of the law."""
    with (Path(__file__).parent / "charges.tsv").open(encoding="utf-8", newline="") as table:
        return {
            name: Charge(name, tuple(articles.split()), citation, chapter, section, limbs, tuple(former.split()))
            for name, articles, citation, chapter, section, limbs, former in list(csv.reader(table, delimiter="\t"))[1:]
        }


def base_article(article: str) -> str:
    """133 for 133-1, which is how CAIL2018 writes it."""
    return article.partition("-")[0]


def is_under(article: str, number: str) -> bool:
    return number in (article, base_article(article))


def charges_under(number: str) -> list[Charge]:
    return [charge for charge in catalogue().values() if any(is_under(article, number) for article in charge.articles)]
