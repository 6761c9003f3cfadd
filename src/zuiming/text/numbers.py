"""Numbers in digits or in Chinese numerals."""

from contextlib import suppress
from functools import lru_cache


@lru_cache(maxsize=4096)
def number(numeral: str) -> int | None:
    if numeral.isdecimal():
        return int(numeral)
    import cn2an  # takes a tenth of a second, which plain facts should not pay

    with suppress(ValueError, KeyError):
        return int(cn2an.cn2an(numeral.replace("○", "零"), "smart"))
    return None
