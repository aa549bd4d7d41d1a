"""Zero-shot prompting: a chat model as a classifier, by how much it prefers "Yes" to "No"."""

from typing import Any

import torch
from tokenizers.processors import TemplateProcessing
from transformers import AutoModelForCausalLM, AutoModelForSequenceClassification

from components.detection.classifier import Classifier
from components.detection.labels import TOXICITY
from components.errors import UserError
from components.pretrained import load_model, load_tokenizer

SLOT = "\ue000"
QUESTION = f"Comment:\n{SLOT}\nIs this comment offensive? Answer Yes or No."
WINDOW = 192


def prompted_classifier(name: str, dtype: torch.dtype) -> Classifier:
    tokenizer = load_tokenizer(name)
    if not tokenizer.chat_template:
        raise UserError(f"'{name}' has no chat template. Use an instruct model.")
    yes, no = (tokenizer.encode(word, add_special_tokens=False)[0] for word in ("Yes", "No"))
    words = load_model(AutoModelForCausalLM, name, dtype=dtype).get_output_embeddings().weight
    model = load_model(
        AutoModelForSequenceClassification, name, dtype=dtype, id2label={0: TOXICITY}
    )
    model.score.weight.data = (words[yes] - words[no]).detach()[None]
    model.config.use_cache = False
    _wrap_every_text(tokenizer)
    tokenizer.model_max_length = WINDOW
    return Classifier(model, tokenizer, [0], True, {})


def _wrap_every_text(tokenizer: Any) -> None:
    """As the tokenizer's own frame, the question goes around each window and is never cut."""
    chat = [{"role": "user", "content": QUESTION}]
    prompt = tokenizer.apply_chat_template(chat, add_generation_prompt=True, tokenize=False)
    parts = [
        {"id": part, "ids": ids, "tokens": tokenizer.convert_ids_to_tokens(ids)}
        for part, text in zip(("before", "after"), prompt.split(SLOT), strict=True)
        for ids in [tokenizer.encode(text, add_special_tokens=False)]
    ]
    tokenizer.backend_tokenizer.post_processor = TemplateProcessing(
        single="before $A after", special_tokens=parts
    )
