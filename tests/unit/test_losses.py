"""Each UD-KD term against a slow, independent calculation."""

import numpy as np
import pytest
import torch
from scipy.special import expit, logsumexp
from scipy.stats import entropy
from sklearn.decomposition import PCA
from sklearn.metrics.pairwise import cosine_similarity, euclidean_distances, rbf_kernel

from components.detection.classifier import load_classifier
from components.distillation import losses

LENGTHS = [7, 4, 2]
MASK = (torch.arange(7) < torch.tensor(LENGTHS)[:, None]).long()
seeds = pytest.mark.parametrize("seed", range(3))


def randoms(seed, *shape):
    return torch.randn(2, *shape, generator=torch.Generator().manual_seed(seed))


@seeds
def test_logit_distillation_is_kl_from_student_to_teacher(seed):
    student, teacher = 4 * randoms(seed, 5)
    p, q = (expit(np.stack([odds, -odds]) / 2) for odds in (student.numpy(), teacher.numpy()))
    assert losses.logit_distillation(student, teacher, 2) == pytest.approx(
        entropy(p, q).mean(), 1e-4
    )


@seeds
def test_mmd_matches_sklearn_on_the_unpadded_tokens(seed):
    student, teacher = randoms(seed, 3, 7, 6)
    expected = []
    for s, t, length in zip(student.numpy(), teacher.numpy(), LENGTHS, strict=True):
        s, t = s[:length], t[:length]
        gamma = 1 / float(euclidean_distances(t, squared=True).mean())
        ss, tt, st = (rbf_kernel(a, b, gamma).mean() for a, b in ((s, s), (t, t), (s, t)))
        expected.append(ss + tt - 2 * st)
    assert losses.mmd(student, teacher, MASK) == pytest.approx(np.mean(expected), 1e-4)


@seeds
def test_cka_matches_the_hsic_formula_on_the_unpadded_maps(seed):
    student, teacher = randoms(seed, 3, 2, 7, 7).softmax(-1)
    expected = []
    for s, t, n in zip(student.numpy(), teacher.numpy(), LENGTHS, strict=True):
        x, y = (np.hstack(list(maps[:, :n, :n])) for maps in (s, t))
        centre = np.eye(n) - 1 / n
        gram_x, gram_y = x @ x.T @ centre, y @ y.T @ centre
        own = np.trace(gram_x @ gram_x) * np.trace(gram_y @ gram_y)
        expected.append(1 - np.trace(gram_x @ gram_y) / np.sqrt(own))
    assert losses.cka_distance(student, teacher, MASK) == pytest.approx(np.mean(expected), 1e-3)


@seeds
def test_the_bias_subspace_is_pca_of_what_the_group_changes(seed):
    groups, templates = randoms(seed, 9, 12)
    states = [groups + 50 * template for template in templates]
    subspace = losses.bias_subspace(states, 3)
    expected = PCA(3).fit(groups.numpy()).components_
    np.testing.assert_allclose(subspace @ subspace.T, expected.T @ expected, atol=1e-3)
    inside = subspace[:, 0]
    outside = templates[0] - subspace @ subspace.T @ templates[0]
    both = torch.stack([5 * inside, outside])
    assert losses.bias_projection(both, subspace) == pytest.approx(0.5, abs=1e-5)


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
def test_the_adversarial_step_has_its_size_and_beats_a_random_one(tiny, dtype):
    classifier = load_classifier(tiny.classifier).to(dtype)
    inputs = classifier.encode(["you are an idiot", "thanks", "this is a good idea , I think"], 32)
    mask = inputs["attention_mask"]
    embeddings = classifier.model.get_input_embeddings()(inputs["input_ids"])

    def predict(change):
        return classifier({"inputs_embeds": embeddings + change, "attention_mask": mask})[:, 0]

    clean = predict(0)
    step = losses.adversarial_step(clean, embeddings, mask, 0.05)
    sizes = step.float().norm(dim=(1, 2))
    wanted = 0.05 * (embeddings.float() * mask[..., None]).norm(dim=(1, 2))
    torch.testing.assert_close(sizes, wanted, rtol=0.01, atol=0)
    noise = randoms(0, *step.shape)[0] * mask[..., None]
    noise = (noise * (sizes / noise.norm(dim=(1, 2)))[:, None, None]).to(dtype)
    moved, jostled = (losses.bernoulli_kl(clean, predict(change)) for change in (step, noise))
    assert moved > 5 * jostled


@seeds
def test_the_label_loss_is_kl_over_the_labels_that_are_known(seed):
    log_odds, noise = randoms(seed, 4, 3)
    labels = noise.sigmoid()
    labels[0], labels[1, 1:] = torch.tensor([1.0, 0.0, 1.0]), torch.nan
    p, q = labels.numpy(), expit(log_odds.numpy())
    each = np.nan_to_num(entropy(np.stack([p, 1 - p]), np.stack([q, 1 - q])))
    expected = each[:, 0].mean() + each[:, 1:].mean()
    assert losses.label_divergence(log_odds, labels) == pytest.approx(expected, 1e-4)


@seeds
@pytest.mark.parametrize("labels", [[1, 1, 0, 0, 0], [1, 0, 0, 0, 0], [1, 0.9, 0.6, 0.2, 0]])
def test_the_contrastive_loss_matches_a_loop_over_pairs(seed, labels):
    states = randoms(seed, 5, 8)[0]
    similar, sure = cosine_similarity(states) / 0.1, [abs(2 * label - 1) for label in labels]
    each, weights = [], []
    for i, label in enumerate(labels):
        others = [j for j in range(5) if j != i]
        if partners := [j for j in others if (labels[j] > 0.5) == (label > 0.5)]:
            surprise = logsumexp(similar[i, others]) - similar[i, partners]
            each.append(np.average(surprise, weights=[sure[j] for j in partners]))
            weights.append(sure[i])
    found = losses.contrastive(states, torch.tensor(labels).float(), 0.1)
    assert found == pytest.approx(np.average(each, weights=weights), 1e-4)
