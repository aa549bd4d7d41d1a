"""The terms of the UD-KD loss, as functions of tensors. `mask` is 1 on tokens, 0 on padding."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, logsigmoid, normalize

TINY = 1e-12


def bernoulli_kl(p_log_odds: Tensor, q_log_odds: Tensor) -> Tensor:
    """KL(p || q) between two-way predictions, averaged over the batch."""
    p, q = (logsigmoid(torch.stack([odds, -odds])) for odds in (p_log_odds, q_log_odds))
    return (p.exp() * (p - q)).sum(0).mean()


def label_divergence(log_odds: Tensor, labels: Tensor) -> Tensor:
    """KL(labels || predictions), which for labels of 0 and 1 is cross-entropy.

    Both are shaped (text, attribute), and an unknown label is NaN. The first attribute counts as
    much as all the others together.
    """
    targets = labels.nan_to_num()
    entropy = torch.special.entr(targets) + torch.special.entr(1 - targets)
    each = binary_cross_entropy_with_logits(log_odds, targets, reduction="none") - entropy
    means = (each * ~labels.isnan()).mean(0)
    return means[0] + means[1:].sum() / max(1, len(means) - 1)


def logit_distillation(student: Tensor, teacher: Tensor, temperature: float) -> Tensor:
    """Equation 4, in the paper's direction: KL(student || teacher)."""
    return bernoulli_kl(student / temperature, teacher / temperature)


def mmd(student: Tensor, teacher: Tensor, mask: Tensor) -> Tensor:
    """Squared MMD between each text's two sets of token states, shaped (batch, token, width).

    The RBF kernel's bandwidth is the mean squared distance between the teacher's states, so the
    term has the same scale in every layer and model.
    """
    pairs = (mask[:, :, None] * mask[:, None, :]).float()
    weights = pairs / pairs.sum((1, 2), keepdim=True)
    within_teacher = _squared_distances(teacher, teacher)
    bandwidth = (within_teacher * weights).sum((1, 2), keepdim=True).clamp_min(TINY)
    kernels = (
        (-_squared_distances(student, student) / bandwidth).exp()
        + (-within_teacher / bandwidth).exp()
        - 2 * (-_squared_distances(student, teacher) / bandwidth).exp()
    )
    return (kernels * weights).sum((1, 2)).mean()


def cka_distance(student: Tensor, teacher: Tensor, mask: Tensor) -> Tensor:
    """1 - linear CKA between attention maps, shaped (batch, head, query, key).

    Each query token is one observation; its features are every head's attention weights.
    """
    x, y = _centred_gram(student, mask), _centred_gram(teacher, mask)
    norms = (x.square().sum((1, 2)) * y.square().sum((1, 2))).clamp_min(TINY).sqrt()
    return (1 - (x * y).sum((1, 2)) / norms).mean()


def adversarial_step(log_odds: Tensor, embeddings: Tensor, mask: Tensor, epsilon: float) -> Tensor:
    """The change to the embeddings, `epsilon` times their norm, that moves a prediction most.

    With two classes, the power iteration of equation 6 tends to the gradient of the log-odds as
    xi tends to 0. Taking that gradient directly needs no xi, so no precision can round it away.
    """
    (gradient,) = torch.autograd.grad(-log_odds.abs().sum(), embeddings, retain_graph=True)
    tokens = mask[:, :, None]
    direction = gradient.float() * tokens
    radius = epsilon * (embeddings.detach().float() * tokens).norm(dim=(1, 2), keepdim=True)
    step = radius * direction / direction.norm(dim=(1, 2), keepdim=True).clamp_min(TINY)
    return step.to(embeddings.dtype)


def bias_projection(states: Tensor, subspace: Tensor) -> Tensor:
    """Equation 7 on unit-length states: the share of each that lies in the bias subspace."""
    return (normalize(states.float(), dim=-1) @ subspace).square().sum(-1).mean()


def bias_subspace(states: Sequence[Tensor], dimensions: int) -> Tensor:
    """The main directions in which identity groups differ, as columns.

    `states` has a (group, width) matrix for each template. Centring each leaves only what the
    group changes; PCA over the raw sentences would mostly find the templates.
    """
    differences = torch.cat([groups - groups.mean(0) for groups in states]).float()
    return torch.linalg.svd(differences, full_matrices=False).Vh[:dimensions].T.contiguous()


def contrastive(states: Tensor, labels: Tensor, temperature: float) -> Tensor:
    """The supervised contrastive loss: texts of one class attract, and the others repel.

    A soft label makes a text count as far as it is from one half, so doubtful ones matter little.
    """
    unit, toxic, confidence = (
        normalize(states.float(), dim=-1),
        labels >= 0.5,
        (2 * labels - 1).abs(),
    )
    others = ~torch.eye(len(labels), dtype=torch.bool, device=labels.device)
    log_shares = (unit @ unit.T / temperature).masked_fill(~others, -1e4).log_softmax(-1)
    partners = (toxic[:, None] == toxic) * others * confidence
    each = -(partners * log_shares).sum(-1) / partners.sum(-1).clamp_min(TINY)
    anchors = confidence * (partners.sum(-1) > 0)
    return (anchors * each).sum() / anchors.sum().clamp_min(TINY)


def _squared_distances(a: Tensor, b: Tensor) -> Tensor:
    a, b = a.float(), b.float()
    squares = a.square().sum(-1)[:, :, None] + b.square().sum(-1)[:, None, :]
    return (squares - 2 * a @ b.mT).clamp_min(0)


def _centred_gram(attention: Tensor, mask: Tensor) -> Tensor:
    rows = mask[:, :, None].float()
    features = (attention.float() * mask[:, None, None, :]).transpose(1, 2).flatten(2) * rows
    centred = (features - features.sum(1, keepdim=True) / rows.sum(1, keepdim=True)) * rows
    return centred @ centred.mT
