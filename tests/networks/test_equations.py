"""The blocks against the papers' equations, written as plain loops."""

import math
from itertools import product

import pytest
import torch
from torch.nn import functional
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from zuiming.networks.acnn import PositionAttention
from zuiming.networks.encoders import Convolution, Recurrent
from zuiming.networks.fusions import BilinearFusion, CoAttention
from zuiming.networks.routing import Routing

SIZE, RANK, LABELS, LENGTHS = 6, 4, 3, (5, 2)


@pytest.fixture
def text():
    """States and their mask. The padding holds numbers too, which must not count."""
    torch.manual_seed(0)
    with torch.no_grad():
        yield torch.randn(len(LENGTHS), max(LENGTHS), SIZE), torch.arange(max(LENGTHS)) < torch.tensor(LENGTHS)[:, None]


def softmax(scores):
    total = sum(math.exp(score) for score in scores.values())
    return {key: math.exp(score) / total for key, score in scores.items()}


@pytest.mark.parametrize("kind", ["bilinear", "uniform", "concat", "sum"])
def test_baf_follows_equations_9_to_11(text, kind):
    states, mask = text
    labels, block = torch.randn(LABELS, SIZE), BilinearFusion(SIZE, RANK, kind)
    fused, _ = block(states, mask, labels)

    def pair_score(token, label):
        if kind == "uniform":
            return 0
        left, right = block.attend.tokens(token).relu(), block.attend.labels(label).relu()
        return sum(block.attend.importance[t] * left[t] * right[t] for t in range(RANK))

    join = {"concat": lambda a, b: torch.cat([a, b]), "sum": torch.add}.get(kind, torch.mul)
    for case, length in enumerate(LENGTHS):
        tokens = states[case]
        weights = softmax({(i, j): pair_score(tokens[i], labels[j]) for i, j in product(range(length), range(LABELS))})
        joint = sum(
            weight * join(block.tokens(tokens[i]).relu(), block.labels(labels[j]).relu())
            for (i, j), weight in weights.items()
        )
        torch.testing.assert_close(fused[case], block.pool.weight @ joint)
        if kind != "uniform":
            attention = block.attend(states, mask, labels)
            assert attention[case, :length].flatten().tolist() == pytest.approx(list(weights.values()), abs=1e-6)
            assert not attention[case, length:].any()


@pytest.mark.parametrize(("rank", "millions"), [(96, 0.37), (192, 0.74), (384, 1.48), (1536, 5.91), (3072, 11.81)])
def test_baf_has_the_published_number_of_parameters(rank, millions):
    with torch.device("meta"):
        block = BilinearFusion(768, rank, "bilinear")
    assert round(sum(weights.numel() for weights in block.parameters()) / 1e6, 2) == millions


def test_co_attention_attends_to_the_text_and_then_to_the_labels(text):
    states, mask = text
    labels, block = torch.randn(LABELS, SIZE), CoAttention(SIZE, RANK)
    fused, _ = block(states, mask, labels)
    for case, length in enumerate(LENGTHS):
        on_text = softmax({i: block.text.score(states[case, i]) for i in range(length)})
        summary = sum(weight * states[case, i] for i, weight in on_text.items())
        on_labels = softmax({j: block.score((block.guide(summary) + block.labels(labels[j])).tanh()) for j in range(3)})
        label = sum(weight * labels[j] for j, weight in on_labels.items())
        torch.testing.assert_close(fused[case], block.pool(torch.cat([summary, label])))


def test_acnn_attention_is_a_softmax_over_positions_and_a_product(text):
    states, mask = text
    layer = PositionAttention(SIZE)
    weighted = layer(states, mask)
    for case, length in enumerate(LENGTHS):
        for i, weight in softmax({i: layer.score(states[case, i]) for i in range(length)}).items():
            torch.testing.assert_close(weighted[case, i], length * weight * states[case, i])
        assert not weighted[case, length:].any()


def test_routing_equals_routing_with_explicit_votes(text):
    states, mask = text
    layer = Routing(SIZE, capsules=3, capsule_size=2, rounds=3, softness=0.5)
    parents = layer(states, mask)
    for case, length in enumerate(LENGTHS):
        votes = {(i, j): layer.weights[j] @ states[case, i] for i, j in product(range(length), range(3))}
        agreement = torch.zeros(length, 3)
        for _ in range(3):
            sums = [sum(agreement[i].softmax(0)[j] * votes[i, j] for i in range(length)) for j in range(3)]
            squashed = [s * s.norm() / (0.5 + s.norm() ** 2) for s in sums]
            for (i, j), vote in votes.items():
                agreement[i, j] += vote @ squashed[j]
        torch.testing.assert_close(parents[case], torch.stack(squashed))


@pytest.mark.parametrize(("width", "stride"), [(1, 1), (4, 1), (3, 2)])
def test_the_convolution_equals_pytorchs(text, width, stride):
    states, mask = text
    layer = Convolution(SIZE, 3, width, stride)
    channels = functional.pad((states * mask[..., None]).transpose(1, 2), layer.margins)
    expected = functional.conv1d(channels, layer.filters.weight, layer.filters.bias, stride)
    torch.testing.assert_close(layer(states, mask), expected.transpose(1, 2))


def test_the_two_directions_equal_pytorchs_packed_bilstm(text):
    states, mask = text
    ours, theirs = Recurrent("bilstm", SIZE, 3), torch.nn.LSTM(SIZE, 3, batch_first=True, bidirectional=True)
    backwards = {f"{name}_reverse": weights for name, weights in ours.backwards.state_dict().items()}
    theirs.load_state_dict(ours.forwards.state_dict() | backwards)
    expected, _ = pad_packed_sequence(theirs(pack_padded_sequence(states, LENGTHS, batch_first=True))[0], True)
    torch.testing.assert_close(ours(states, mask)[mask], expected[mask])
