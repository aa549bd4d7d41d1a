"""Each UD-KD term against a slow, independent calculation."""

import numpy as np
import pytest
import torch
from scipy.special import expit
from scipy.stats import entropy
from sklearn.decomposition import PCA
from sklearn.metrics.pairwise import euclidean_distances, rbf_kernel

from components.detection import losses
from components.detection.classifier import load_classifier
from components.detection.settings import DetectorSettings
from components.detection.supervised import trainable_classifier
from components.detection.udkd import UDKD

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
        return classifier({"inputs_embeds": embeddings + change, "attention_mask": mask})

    clean = predict(0)
    step = losses.adversarial_step(clean, embeddings, mask, 0.05)
    sizes = step.float().norm(dim=(1, 2))
    wanted = 0.05 * (embeddings.float() * mask[..., None]).norm(dim=(1, 2))
    torch.testing.assert_close(sizes, wanted, rtol=0.01, atol=0)
    noise = randoms(0, *step.shape)[0] * mask[..., None]
    noise = (noise * (sizes / noise.norm(dim=(1, 2)))[:, None, None]).to(dtype)
    moved, jostled = (losses.bernoulli_kl(clean, predict(change)) for change in (step, noise))
    assert moved > 5 * jostled


def test_a_teacher_of_another_shape_gives_its_logits_only(tiny):
    rows = [{"text": "you idiot", "label": 1}, {"text": "thanks a lot", "label": 0}]
    objective = UDKD(DetectorSettings(), tiny.encoder, tiny.classifier, [["women", "men", "Jews"]])
    terms = objective({"labelled": rows, "unlabelled": rows})
    assert terms.keys() == {"labels", "logits", "ubac", "aid"}
    for name, term in terms.items():
        weight = objective.student.model.bert.encoder.layer[0].output.dense.weight
        assert torch.autograd.grad(term, weight, retain_graph=True)[0].abs().sum() > 0, name
    assert not any(weight.requires_grad for weight in objective.teacher.parameters())


def test_retention_pulls_a_student_that_forgot_back_to_its_teacher(tiny, tmp_path):
    rows = [{"text": "you idiot", "label": 1}, {"text": "thanks a lot", "label": 0}]
    trainable_classifier(tiny.encoder, DetectorSettings()).save(tmp_path)
    objective = UDKD(DetectorSettings(), str(tmp_path), str(tmp_path), [["women", "men"]])
    batch = {"labelled": rows, "unlabelled": rows}
    assert objective(batch)["retention"].item() == pytest.approx(0, abs=1e-6)

    bias = objective.student.model.classifier.bias
    bias.data[-1] -= 2
    texts = [row["text"] for row in rows]
    taught, scores = (
        torch.distributions.Bernoulli(torch.tensor(model.score(texts)))
        for model in (objective.teacher, objective.student)
    )
    term = objective(batch)["retention"]
    expected = torch.distributions.kl_divergence(taught, scores).mean().item()
    assert term.item() == pytest.approx(expected, abs=1e-4)
    assert torch.autograd.grad(term, bias)[0][-1] < 0
