import os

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
    from components.runs.config import Config
    from components.runs.loading import load_wordlists

    return load_wordlists(Config())
