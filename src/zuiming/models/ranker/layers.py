"""Small networks, run so that a row's result never depends on the rest of its batch."""

from typing import NamedTuple

import numpy as np

from zuiming.models.protocol import Floats, Indices
from zuiming.text.compiled import compiled

MIXED_LABELS = 3


class Layer(NamedTuple):
    weights: Floats  # (inputs, outputs)
    bias: Floats

    def __call__(self, inputs: Floats) -> Floats:
        outputs = np.empty((*inputs.shape[:-1], len(self.bias)), np.float32)
        flat = np.ascontiguousarray(inputs, np.float32).reshape(-1, inputs.shape[-1])
        _multiply(flat, self.weights, self.bias, outputs.reshape(len(flat), -1))
        return outputs


class Reranker(NamedTuple):
    """Scores each label of a shortlist from its own features and the strongest signs among its rivals."""

    first: Layer
    own: Layer
    rivals: Layer
    last: Layer
    direct: Layer

    def __call__(self, features: Floats) -> Floats:
        hidden = relu(self.first(features))
        joined = self.own(hidden)
        joined += self.rivals(hidden.max(axis=1, keepdims=True))
        return (self.last(relu(joined)) + self.direct(features))[..., 0]


class Head(NamedTuple):
    """Reads features of the whole case together with its likeliest labels."""

    first: Layer
    labels: Floats  # (labels, hidden)
    last: Layer

    def __call__(self, features: Floats, labels: Indices, probabilities: Floats) -> Floats:
        hidden = self.first(features)
        for place in range(min(MIXED_LABELS, labels.shape[1])):
            hidden += self.labels[labels[:, place]] * probabilities[:, place, None]
        return self.last(relu(hidden))


def relu(values: Floats) -> Floats:
    return np.maximum(values, 0, out=values)


def sigmoid(logits: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(0.5 * logits)


def log_softmax(logits: Floats) -> Floats:
    shifted: Floats = logits - logits.max(axis=-1, keepdims=True)
    shifted -= np.log(np.exp(shifted).sum(axis=-1, keepdims=True))
    return shifted


@compiled
def _multiply(inputs: Floats, weights: Floats, bias: Floats, outputs: Floats) -> None:
    for row in range(len(inputs)):
        total = outputs[row]
        for column in range(len(bias)):
            total[column] = bias[column]
        for place in range(len(weights)):
            value = inputs[row, place]
            if value != 0:
                for column in range(len(bias)):
                    total[column] += value * weights[place, column]
