"""The attribute-attentive model (Hu et al. 2018): ten yes-or-no attributes of a charge are predicted beside it."""

import torch
from torch import Tensor, nn

from zuiming.networks.base import Batch, Blueprint, Network, Output
from zuiming.networks.encoders import WordEncoder
from zuiming.networks.pooling import AttentionPool, max_pool

ATTRIBUTE_GAIN = 10


class AttributeAttentive(Network):
    attributes: Tensor  # (L, attributes, 2): one-hot yes or no, and zeros where it does not apply

    def __init__(self, plan: Blueprint) -> None:
        super().__init__(plan)
        self.keep_tables(plan, "attributes")
        count = self.attributes.shape[1]
        self.encoder = WordEncoder(plan)
        size = self.encoder.size
        self.attend = AttentionPool(size, count)
        self.attribute_weights = nn.Parameter(torch.randn(count, size, 2) / size**0.5)
        self.attribute_biases = nn.Parameter(torch.zeros(count, 2))
        self.head = nn.Sequential(nn.Dropout(plan.architecture.dropout), nn.Linear(2 * size, plan.labels))

    def read(self, batch: Batch) -> Output:
        states, mask = self.encoder(batch)
        views = self.attend(states, mask[:, None])  # (B, attributes, H)
        logits = self.head(torch.cat([max_pool(states, mask), ATTRIBUTE_GAIN * views.mean(1)], -1))
        if not self.training:
            return Output(logits)
        answers = torch.einsum("bah,ahc->bac", views, self.attribute_weights) + self.attribute_biases
        wanted = self.attributes[batch["targets"].argmax(1)]
        return Output(logits, penalty=-(wanted * answers.log_softmax(-1)).sum(-1).mean())
