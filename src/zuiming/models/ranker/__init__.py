"""The label-aware ranker: a linear shortlist, then small networks that all labels share."""

from zuiming.models.ranker.scorer import Ranker, load

__all__ = ["Ranker", "load"]
