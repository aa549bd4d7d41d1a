"""Any text classifier in PyTorch, reduced to log-odds: of toxicity, then of each kind it knows.

It may be a trained one, Detoxify, a prompted chat model or an inference model.
"""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import torch
from tokenizers.processors import TemplateProcessing
from torch import Tensor, nn
from transformers import AutoModelForCausalLM, AutoModelForSequenceClassification

from components.core.errors import UserError, suggest
from components.core.scores import KINDS, OVERLAP, TOXICITY
from components.models.pretrained import (
    by_length,
    explain_load_failure,
    load_model,
    load_tokenizer,
    lowest_layers,
)
from components.runs.references import DETOXIFY, ENTAIL, PROMPT, split_label

LONGEST_WINDOW = 512
# In one batch. A GPU would spend a small one waiting for its next instruction.
TOKENS_ON_A_CPU, TOKENS_ON_A_GPU = 2048, 8192
Inputs = dict[str, Tensor]

INDEPENDENT = "multi_label_classification"

OVERALL = {"toxic", TOXICITY}
TOXIC_CLASSES = {
    *("offensive", "off", "abusive", "hate", "hateful", "hate_speech", "insult", "obscene")
}

SLOT = "\ue000"
QUESTION = f"Comment:\n{SLOT}\nIs this comment offensive? Answer Yes or No."
WINDOW = 192

HYPOTHESIS = "This text contains hate speech"


class Classifier(nn.Module):
    def __init__(
        self,
        model: Any,
        tokenizer: Any,
        toxic: list[int],
        independent: bool,
        kinds: Mapping[str, int],
    ) -> None:
        super().__init__()
        self.model = model
        self.tokenizer = tokenizer
        self.toxic = toxic
        self.independent = independent or model.config.num_labels == 1
        # Among exclusive classes, a comment that is mostly a threat would not be an insult.
        self.kinds = dict(kinds) if self.independent else {}
        self.attributes = [TOXICITY, *self.kinds]
        if tokenizer.pad_token is None:
            tokenizer.pad_token = tokenizer.eos_token
        # A decoder's head finds the last token by this.
        model.config.pad_token_id = tokenizer.pad_token_id
        tokenizer.padding_side = "right"
        positions = getattr(model.config, "max_position_embeddings", LONGEST_WINDOW)
        self.window = min(tokenizer.model_max_length, positions, LONGEST_WINDOW)
        self.eval()

    def log_odds(self, logits: Tensor) -> Tensor:
        """Shaped (text, attribute)."""
        logits = logits.float()
        toxic = logits[:, self.toxic]
        if self.independent:
            return torch.column_stack([toxic.amax(-1), logits[:, list(self.kinds.values())]])
        rest = [index for index in range(logits.shape[1]) if index not in self.toxic]
        return (toxic.logsumexp(-1) - logits[:, rest].logsumexp(-1))[:, None]

    def encode(self, texts: Sequence[str], max_tokens: int) -> Inputs:
        """The first tokens of each text, for training."""
        return self._pad(self._tokenize(texts, min(max_tokens, self.window)).input_ids)

    def forward(self, inputs: Inputs) -> Tensor:
        return self.log_odds(self.model(**inputs).logits)

    @torch.inference_mode()
    def predict_logits(self, texts: Iterable[str]) -> Tensor:
        """The log-odds of whole texts. Of a long text's overlapping windows, the worst counts."""
        texts = list(texts)
        worst = torch.full((len(texts), len(self.attributes)), -torch.inf)
        if not texts:
            return worst
        windows = self._tokenize(
            texts, self.window, stride=int(self.window * OVERLAP), return_overflowing_tokens=True
        )
        owners = torch.tensor(windows.overflow_to_sample_mapping)
        budget = TOKENS_ON_A_GPU if self.model.device.type == "cuda" else TOKENS_ON_A_CPU
        for group in by_length([len(ids) for ids in windows.input_ids], budget):
            log_odds = self(self._pad([windows.input_ids[index] for index in group])).cpu()
            worst.scatter_reduce_(0, owners[group, None].expand_as(log_odds), log_odds, "amax")
        return worst

    def score(self, texts: Sequence[str]) -> list[float]:
        """Toxicity from 0 to 1."""
        return self.predict_logits(texts)[:, 0].sigmoid().tolist()

    def save(self, folder: Path) -> None:
        self.model.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)

    def _tokenize(self, texts: Sequence[str], limit: int, **options: Any) -> Any:
        # A comment that spells out a control token, such as `</s>`, is still only text.
        return self.tokenizer(
            list(texts), truncation=True, max_length=limit, split_special_tokens=True, **options
        )

    def _pad(self, ids: list[list[int]]) -> Inputs:
        padded = self.tokenizer.pad({"input_ids": ids}, return_tensors="pt")
        return {
            name: padded[name].to(self.model.device) for name in ("input_ids", "attention_mask")
        }


def load_classifier(reference: str, dtype: torch.dtype = torch.float32) -> Classifier:
    """A trained classifier, in any of the forms of `components.runs.references`."""
    name, label = split_label(reference)
    if name.startswith(DETOXIFY):
        return _load_detoxify(name, label)
    if name.startswith(PROMPT):
        return prompted_classifier(name.removeprefix(PROMPT), dtype)
    if name.startswith(ENTAIL):
        return entailment_classifier(name.removeprefix(ENTAIL), label, dtype)
    model, loaded = load_model(
        AutoModelForSequenceClassification, name, dtype=dtype, output_loading_info=True
    )
    if loaded["missing_keys"]:
        raise UserError(
            f"'{name}' is not a trained text classifier: it has no classification head."
        )
    labels = [model.config.id2label[index] for index in range(model.config.num_labels)]
    toxic, independent = (
        toxic_outputs(labels, label, name),
        model.config.problem_type == INDEPENDENT,
    )
    return Classifier(model, load_tokenizer(name), toxic, independent, kind_outputs(labels))


def new_classifier(
    base: str,
    attributes: Sequence[str],
    window: int,
    dtype: torch.dtype = torch.float32,
    layers: int | None = None,
) -> Classifier:
    """An encoder or a decoder with an output for each attribute. A head of that size is kept."""
    if base.startswith(ENTAIL):
        classifier = load_classifier(base, dtype)
        classifier.window = min(classifier.window, window)
        return classifier
    model = load_model(
        AutoModelForSequenceClassification,
        base,
        dtype=dtype,
        id2label=dict(enumerate(attributes)),
        label2id={name: index for index, name in enumerate(attributes)},
        problem_type=INDEPENDENT,
        ignore_mismatched_sizes=True,
        **lowest_layers(base, layers),
    )
    model.config.use_cache = False
    tokenizer = load_tokenizer(base)
    tokenizer.model_max_length = window
    return Classifier(model, tokenizer, [0], True, kind_outputs(attributes))


def _load_detoxify(name: str, label: str | None) -> Classifier:
    from detoxify.detoxify import MODEL_URLS, Detoxify

    which = name.removeprefix(DETOXIFY)
    if which not in MODEL_URLS and not Path(which).is_file():
        raise UserError(
            f"'{which}' is no Detoxify model or checkpoint. {suggest(which, MODEL_URLS)}"
        )
    supplying = (
        f"Fetch {MODEL_URLS[which]}, and name it as {DETOXIFY}FILE. " if which in MODEL_URLS else ""
    )
    with explain_load_failure(which, supplying):
        loaded = Detoxify(which) if which in MODEL_URLS else Detoxify(checkpoint=which)
    toxic = toxic_outputs(loaded.class_names, label, name)
    return Classifier(loaded.model, loaded.tokenizer, toxic, True, kind_outputs(loaded.class_names))


def toxic_outputs(names: Sequence[str], chosen: str | None, model: str) -> list[int]:
    """Which outputs of somebody's classifier mean toxic."""
    if chosen is not None:
        if chosen not in names:
            raise UserError(f"'{model}' has no label '{chosen}'. {suggest(chosen, names)}")
        return [names.index(chosen)]
    plain = _plain(names)
    for meaning in (OVERALL, TOXIC_CLASSES):
        if found := [index for index, name in enumerate(plain) if name in meaning]:
            return found
    if plain in (["label_0"], ["label_0", "label_1"]):
        return [len(plain) - 1]
    raise UserError(
        f"Cannot tell which label of '{model}' means toxic: it has {', '.join(names)}. "
        f"Name one, as in '{model}#{names[-1]}'."
    )


def kind_outputs(names: Sequence[str]) -> dict[str, int]:
    plain = _plain(names)
    return {kind: plain.index(name) for kind in KINDS for name in KINDS[kind] if name in plain}


def _plain(names: Sequence[str]) -> list[str]:
    return [name.lower().replace(" ", "_").replace("-", "_") for name in names]


def prompted_classifier(name: str, dtype: torch.dtype) -> Classifier:
    """Zero-shot prompting: how much a chat model prefers "Yes" to "No"."""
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
    frame_every_text(tokenizer, *_around_the_comment(tokenizer))
    tokenizer.model_max_length = WINDOW
    return Classifier(model, tokenizer, [0], True, {})


def frame_every_text(tokenizer: Any, before: list[int], after: list[int]) -> None:
    """As the tokenizer's own frame, these go around each window and are never cut."""
    parts = [
        {"id": part, "ids": ids, "tokens": tokenizer.convert_ids_to_tokens(ids)}
        for part, ids in {"before": before, "after": after}.items()
    ]
    tokenizer.backend_tokenizer.post_processor = TemplateProcessing(
        single="before $A after", special_tokens=parts
    )


def _around_the_comment(tokenizer: Any) -> list[list[int]]:
    chat = [{"role": "user", "content": QUESTION}]
    prompt = tokenizer.apply_chat_template(chat, add_generation_prompt=True, tokenize=False)
    return [tokenizer.encode(text, add_special_tokens=False) for text in prompt.split(SLOT)]


def entailment_classifier(name: str, hypothesis: str | None, dtype: torch.dtype) -> Classifier:
    """Does the comment entail the hypothesis? The one output is entailment's logit less
    contradiction's, and can be tuned as any other.
    """
    model = load_model(AutoModelForSequenceClassification, name, dtype=dtype)
    outputs = {label.casefold(): index for index, label in model.config.id2label.items()}
    against = outputs.get("contradiction", outputs.get("not_entailment"))
    if "entailment" not in outputs or against is None:
        raise UserError(f"'{name}' is no inference model: its labels are {', '.join(outputs)}.")
    if getattr(model.config, "type_vocab_size", 0) > 1:
        raise UserError(f"'{name}' needs segment ids. Use an XLM-R or DeBERTa inference model.")
    head = [module for module in model.modules() if isinstance(module, torch.nn.Linear)][-1]
    for weights in head.parameters():
        weights.data = (weights.data[outputs["entailment"]] - weights.data[against])[None]
    head.out_features = 1
    model.config.id2label, model.config.label2id = {0: TOXICITY}, {TOXICITY: 0}
    tokenizer = load_tokenizer(name)
    frame_every_text(tokenizer, *_around_the_premise(tokenizer, hypothesis or HYPOTHESIS))
    return Classifier(model, tokenizer, [0], True, {})


def _around_the_premise(tokenizer: Any, hypothesis: str) -> tuple[list[int], list[int]]:
    pair = tokenizer("premise", hypothesis)
    places = [place for place, part in enumerate(pair.sequence_ids()) if part == 0]
    return pair.input_ids[: places[0]], pair.input_ids[places[-1] + 1 :]
