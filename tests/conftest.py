import os
import shutil
from dataclasses import replace

import pytest
from hypothesis import settings

# Before torch loads: two test processes, each with Ray workers, share the cores.
os.environ["OMP_NUM_THREADS"] = "1"
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def tiny(tmp_path_factory):
    from support.tiny_models import build

    return build(tmp_path_factory.mktemp("tiny"))


@pytest.fixture(scope="session")
def wordlists():
    from components.config import Config, load_wordlists

    return load_wordlists(Config())


@pytest.fixture(scope="session")
def toxic_bert():
    from components.detection.detector import load_detector

    return load_detector("unitary/toxic-bert")


@pytest.fixture(scope="session")
def rewriter(tiny, wordlists, toxic_bert):
    """A real detector and embedder, behind a generator that writes nonsense."""
    from components.core.settings import SMALL_ENCODER
    from components.models.sentence_encoder import SentenceEncoder
    from components.rewriting.drafts import DraftModels
    from components.rewriting.editor import Editor
    from components.rewriting.generator import Generator
    from components.rewriting.guards import ThreatClassifier
    from components.rewriting.rewriter import Rewriter
    from components.rewriting.settings import RewriterSettings

    generator = Generator(RewriterSettings(model=tiny.seq2seq, beams=2))
    draft_models = DraftModels(Editor(), generator, ["en"], wordlists)
    threats = ThreatClassifier(SentenceEncoder(SMALL_ENCODER, "mean"))
    return Rewriter(replace(toxic_bert, languages=["en", "it"]), draft_models, threats)


@pytest.fixture(scope="session")
def tiny_int8(tiny, tmp_path_factory):
    """A toy classifier's folder, with its int8 copy."""
    from components.detection.onnx_export import export_int8

    folder = shutil.copytree(tiny.classifier, tmp_path_factory.mktemp("int8") / "model")
    assert export_int8(folder, ["you idiot", "thank you"])["kept"]
    return folder
