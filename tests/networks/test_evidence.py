"""Evidence is a split of the logit itself, so its parts must add up."""

import pytest
import torch

from zuiming.networks.acnn import Acnn
from zuiming.networks.architecture import Architecture
from zuiming.networks.base import Blueprint
from zuiming.networks.leapbank import LeapBank

SMALL = {"vector_size": 6, "hidden": 5, "dense": 9, "rank": 4}
WORDS = torch.tensor([[3, 1, 4, 7, 5, 9, 2], [6, 8, 2, -1, -1, -1, -1]])
ASKED = torch.tensor([2, 0])


def network_of(kind, **settings):
    torch.manual_seed(0)
    return kind(Blueprint(Architecture(**settings, **SMALL), 3, 10, {}, None)).eval().requires_grad_(False)


@pytest.mark.parametrize("fusion", ["bilinear", "concat", "sum"])
def test_leapbanks_evidence_adds_up_to_what_the_fusion_gives_the_logit(fusion):
    network = network_of(LeapBank, network="fusion", fusion=fusion, fact_representation=False)
    network.label_vectors.normal_()
    network.head[1].bias.zero_()
    logits, evidence, *_ = network({"words": WORDS, "asked": ASKED})
    torch.testing.assert_close(evidence.sum(1), (logits - logits.mean(1, keepdim=True))[:, ASKED])
    assert not evidence[1, 3:].any()


@pytest.mark.parametrize("attention", ["embedding", "convolution", "both"])
def test_acnns_evidence_adds_up_to_the_logit(attention):
    network = network_of(Acnn, network="acnn", attention=attention, widths=(1,))
    network.dense.bias.zero_(), network.head.bias.zero_(), network.norm.running_var.uniform_(0.5, 2)
    logits, evidence, *_ = network({"words": WORDS, "asked": ASKED})
    torch.testing.assert_close(evidence.sum(1), logits[:, ASKED])
    assert not evidence[1, 3:].any()


def test_a_filters_evidence_is_shared_among_the_words_that_it_read():
    branch = network_of(Acnn, network="acnn", attention="convolution", widths=(4,)).words.branches[0]
    found = torch.tensor([0, 0, 4.0, 0, 0, 0]).view(1, 6, 1)
    assert branch.spread(found).flatten().tolist() == [0, 1, 1, 1, 1, 0]
