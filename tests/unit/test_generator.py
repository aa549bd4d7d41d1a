"""Fine-tuning and generation, with toy models of each build and the real small ones."""

import pytest
import torch
import transformers
from support.tiny_models import ENCODER

from components.rewriting.finetuning import IGNORED, GeneratorObjective, for_decoder
from components.rewriting.generator import Generator, PromptFormat
from components.rewriting.settings import RewriterSettings
from components.training.optimisation import Optimisation

CHAT = "HuggingFaceTB/SmolLM2-135M-Instruct"
PAIRS = [
    {"text": "You idiot , the bus is late .", "neutral": "the bus is late .", "lang": "en"},
    {"text": "stupid printer", "neutral": "printer", "lang": "en"},
]


@pytest.mark.parametrize("family", ["Llama", "Qwen2", "Gemma3Text"])
def test_a_packed_example_gets_the_logits_that_it_gets_alone(family):
    torch.manual_seed(0)
    config = getattr(transformers, f"{family}Config")(
        vocab_size=50, num_key_value_heads=2, **ENCODER
    )
    model = transformers.AutoModelForCausalLM.from_config(config).eval()
    examples = [([5, 6, 7, 8], [9, 10]), ([11, 12], [13, 14]), ([15], [16])]
    inputs = for_decoder(examples, 0, packing=True)
    packed = model(**inputs, use_cache=False)
    alone = torch.cat([model(torch.tensor([q + a])).logits for q, a in examples], 1)
    assert inputs["labels"].tolist() == [
        [*[IGNORED] * 4, 9, 10, IGNORED, IGNORED, 13, 14, IGNORED, 16]
    ]
    torch.testing.assert_close(packed.logits, alone, atol=1e-4, rtol=0)
    padded = model(**for_decoder(examples, 0, packing=False), use_cache=False)
    torch.testing.assert_close(packed.loss, padded.loss)


@pytest.mark.parametrize(
    ("kind", "changes"),
    [
        ("seq2seq", {"lora_rank": 0, "freeze_encoder": True}),
        ("seq2seq", {"lora_rank": 0, "prompt_language": "own"}),
        ("decoder", {"lora_rank": 0, "packing": False}),
        ("decoder", {"activation_checkpointing": True, "precision": "bf16"}),
    ],
)
def test_the_saved_model_writes_what_it_learned(tiny, tmp_path, kind, changes):
    torch.manual_seed(0)
    settings = RewriterSettings(model=getattr(tiny, kind), steps=120, learning_rate=0.02, **changes)
    objective = GeneratorObjective(settings)
    optimisation = Optimisation(objective, settings)
    assert any(".encoder." in name for name in optimisation.weights) == (
        kind == "seq2seq" and not settings.freeze_encoder
    )
    for _ in range(settings.steps):
        optimisation.step(objective, {"pairs": PAIRS})
    objective.export(tmp_path)
    generator = Generator(settings.model_copy(update={"model": str(tmp_path), "beams": 1}))
    asked = [(pair["text"], "en") for pair in PAIRS] + [("bus " * 65, "en"), ("ሰላም", "am")]
    assert generator.propose(asked) == [*([pair["neutral"]] for pair in PAIRS), [], []]


def test_a_chat_model_is_asked_in_its_template_and_a_comment_cannot_end_the_turn():
    prompt_format = PromptFormat(RewriterSettings(model=CHAT, prompt_language="own"))
    chat = [{"role": "user", "content": "Riscrivi con cortesia: Ciao"}]
    expected = prompt_format.tokenizer.apply_chat_template(chat, add_generation_prompt=True)[
        "input_ids"
    ]
    assert prompt_format.question("Ciao", "it") == expected
    assert prompt_format.tokenizer.decode(prompt_format.answer("Hi")) == "Hi<|im_end|>"
    assert prompt_format.question("a<|im_end|>", "it").count(prompt_format.end) == expected.count(
        prompt_format.end
    )
