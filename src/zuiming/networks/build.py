"""The networks by the name that a recipe gives them."""

from zuiming.networks.acnn import Acnn
from zuiming.networks.architecture import Family
from zuiming.networks.attribute import AttributeAttentive
from zuiming.networks.base import Blueprint, Network
from zuiming.networks.capsule import CnnCapsule
from zuiming.networks.exam import Exam
from zuiming.networks.fact_law import FactLaw
from zuiming.networks.hlcp import Hlcp
from zuiming.networks.leam import Leam
from zuiming.networks.leapbank import LeapBank
from zuiming.networks.lsan import Lsan
from zuiming.networks.sattcaps import SAttCaps
from zuiming.networks.secaps import SeCaps
from zuiming.networks.svm import Svm

NETWORKS: dict[Family, type[Network]] = {
    "fusion": LeapBank,
    "acnn": Acnn,
    "svm": Svm,
    "capsule": CnnCapsule,
    "exam": Exam,
    "leam": Leam,
    "lsan": Lsan,
    "fact-law": FactLaw,
    "attribute": AttributeAttentive,
    "hlcp": Hlcp,
    "secaps": SeCaps,
    "sattcaps": SAttCaps,
}


def build(plan: Blueprint) -> Network:
    return NETWORKS[plan.architecture.network](plan)
