"""Chinese word boundaries."""

import rjieba


def word_spans(text: str) -> list[tuple[int, int]]:
    """The start and end of each word, in characters."""
    return [(start, end) for _, start, end in rjieba.tokenize(text)]
