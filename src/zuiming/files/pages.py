"""The words of a web page."""

import re

from zuiming.errors import InputError
from zuiming.files.limits import MAX_OPEN_TAGS

MARKUP = re.compile(r"<(!doctype|html|head|body|meta|div|p|\?xml|!--)[\s>]", re.IGNORECASE)

_BLOCKS = "p, div, br, li, tr, h1, h2, h3, h4, h5, h6"


def page_text(markup: str) -> str:
    from selectolax.lexbor import LexborHTMLParser

    if markup.count("<") - 2 * markup.count("</") > MAX_OPEN_TAGS:  # parsing takes the square of their depth
        raise InputError(f"the page is over the limit of {MAX_OPEN_TAGS:,} tags that are never closed")
    page = LexborHTMLParser(markup)
    page.strip_tags(["head", "script", "style", "noscript", "nav", "footer"])
    for block in page.css(_BLOCKS):
        block.insert_after("\n")
    return page.text()
