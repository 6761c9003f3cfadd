"""Scores by epoch and by rank."""

from collections.abc import Sequence

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from zuiming.studies.leapbank import RANKS
from zuiming.studies.report import Results
from zuiming.studies.study import MEASURE_NAMES, Study


def by_epoch(results: Results, panels: Sequence[tuple[str, str]]) -> Figure:
    """A panel for each split and measure, and in it a line for each seed of each model."""
    figure = Figure((9, 3.4), layout="constrained")
    for axes, (split, measure) in zip(figure.subplots(1, len(panels)), panels, strict=True):
        for colour, (title, seeds) in enumerate(results.items()):
            for seed, result in enumerate(seeds):
                values = [(epoch.dev if split == "dev" else epoch.watched)[measure] for epoch in result.history]
                axes.plot(range(1, len(values) + 1), values, f"C{colour}.-", label=None if seed else title, alpha=0.8)
        axes.set(xlabel="Epoch", ylabel=f"{MEASURE_NAMES[measure]} on {split} (%)")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.grid(alpha=0.3)
        axes.legend()
    return figure


def by_rank(study: Study, results: Results) -> Figure:
    figure = Figure((5.5, 3.4), layout="constrained")
    axes = figure.subplots()
    seeds = [[result.outcomes().figures()["macro_f1"] for result in results[key]] for key in RANKS.values()]
    published = {row.key: row.published[study.measures.index("macro_f1")] for row in study.rows}
    axes.plot(list(RANKS), [sum(values) / len(values) for values in seeds], "C0o-", label="Ours")
    axes.plot(list(RANKS), seeds, "C0.", alpha=0.4)
    axes.plot(list(RANKS), [published[key] for key in RANKS.values()], "C7s--", label=f"Paper, on {study.published_on}")
    axes.set_xscale("log", base=2)
    axes.set_xticks(list(RANKS), list(map(str, RANKS)))
    axes.set(xlabel="Rank", ylabel="Macro-F1 (%)")
    axes.grid(alpha=0.3)
    axes.legend()
    return figure
