"""Two real processes under DDP and FSDP2 against one, for each kind of training."""

from functools import partial
from pathlib import Path

import pytest
import torch
from safetensors.torch import load_file
from torch import distributed

from components.config import PRESETS
from components.distillation.settings import DetectorSettings
from components.distillation.udkd import UDKD, UDKDInputs
from components.files.read import read_rows
from components.models.pretrained import without_weights
from components.rewriting.finetuning import GeneratorObjective
from components.rewriting.settings import EditorSettings, RewriterSettings
from components.rewriting.tagger import TaggerObjective
from components.storage.filesystem import read_json, write_json
from components.training import checkpoints
from components.training.worker import TrainingWorker

STEPS, SAVED_AT = 4, 2
COMMON = {"steps": STEPS, "learning_rate": 0.003, "warmup": 0}
CASES = ["udkd", "udkd_lora", "decoder", "seq2seq_lora", "editor"]
PAIRS = [
    {"text": row["toxic"], "neutral": row["neutral"], "lang": "en", "label": number % 2}
    for number, row in enumerate(read_rows(str(PRESETS / "sample" / "pairs.tsv"), "toxic"))
]


def training(case, tiny, accumulation):
    options = COMMON | {"accumulation": accumulation, "lora_rank": 2 * case.endswith("lora")}
    if case == "editor":
        settings = EditorSettings(model=tiny.encoder, accumulation=accumulation, **COMMON)
        return partial(TaggerObjective, settings), settings
    if not case.startswith("udkd"):
        settings = RewriterSettings(model=getattr(tiny, case.split("_")[0]), **options)
        return partial(GeneratorObjective, settings), settings
    # Every term of the paper, with AID's extra passes. With LoRA, the teacher shares the weights.
    settings = DetectorSettings(activation_checkpointing=case == "udkd_lora", **options)
    model = tiny.decoder if case == "udkd_lora" else tiny.encoder
    teacher = model if case == "udkd_lora" else tiny.classifier
    groups = [[row["text"] for row in PAIRS[start : start + 9]] for start in (0, 9)]
    return partial(
        UDKD, settings, UDKDInputs(model, teacher, ["toxicity"], groups, ["idiot"])
    ), settings


def train(case, tiny, folder, parallel="ddp", accumulation=1, resume=None):
    worker = TrainingWorker(*training(case, tiny, accumulation), 0, parallel, torch.device("cpu"))
    if resume:
        checkpoints.restore(worker.optimisation, resume)
    (folder / "checkpoint").mkdir(parents=True, exist_ok=True)
    for step in range(worker.optimisation.steps_done, STEPS):
        # Sizes that two workers cannot share evenly, and one that leaves some passes no row.
        rows = PAIRS[11 * step :]
        worker.step({"labelled": rows[:7], "unlabelled": rows[7:10], "words": rows[10:11]})
        if step + 1 == SAVED_AT and (worker.is_first or worker.is_sharded):
            checkpoints.save(worker.optimisation, folder / "checkpoint")
    if export := worker.finish():
        export(folder)
        write_json(folder / "losses.json", worker.optimisation.history)


def one_of_two(rank, tiny, folder):
    distributed.init_process_group("gloo", f"file://{folder}/meeting", rank=rank, world_size=2)
    for case in CASES:
        train(case, tiny, folder / case / "ddp", accumulation=2)
        train(case, tiny, folder / case / "fsdp", "fsdp", accumulation=2)
        train(
            case, tiny, folder / case / "to_fsdp", "fsdp", resume=folder / case / "one/checkpoint"
        )
    distributed.destroy_process_group()


@pytest.fixture(scope="module")
def trained(tiny, tmp_path_factory):
    folder = tmp_path_factory.mktemp("parallel")
    for case in CASES:
        train(case, tiny, folder / case / "one")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GLOO_SOCKET_IFNAME", "lo" if Path("/sys/class/net/lo").exists() else "lo0")
        torch.multiprocessing.spawn(one_of_two, (tiny, folder), nprocs=2)
    for case in CASES:
        train(case, tiny, folder / case / "from_fsdp", resume=folder / case / "fsdp/checkpoint")
    return folder


@pytest.mark.parametrize("way", ["ddp", "fsdp", "to_fsdp", "from_fsdp"])
@pytest.mark.parametrize("case", CASES)
def test_the_losses_and_the_weights_are_those_of_one_worker(trained, case, way):
    one, other = (read_json(trained / case / name / "losses.json") for name in ("one", way))
    assert other == [pytest.approx(terms, abs=1e-4) for terms in one]
    assert one[-1].get("aid", 1) > 0
    one, other = (load_file(trained / case / name / "model.safetensors") for name in ("one", way))
    # Softmax ignores a key's bias, so its gradient is rounding noise, which Adam scales up.
    for name in (name for name in one if not name.endswith("key.bias")):
        assert (one[name] - other[name]).abs().mean() < 2e-5, name


def test_each_worker_saves_only_its_slice(trained):
    files = [
        trained / "decoder/one/checkpoint/state.pt",
        *trained.glob("decoder/fsdp/checkpoint/*"),
    ]
    whole, *slices = (sum(w.numel() for w in torch.load(f)["weights"].values()) for f in files)
    assert slices == pytest.approx([whole / 2] * 2, rel=0.01)


def test_the_other_workers_load_no_weights(tiny):
    with without_weights():
        objective = training("decoder", tiny, 1)[0]()
    assert all(weight.is_meta for weight in objective.parameters())
