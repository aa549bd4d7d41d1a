"""The models that score pairs. Only rules drop a row here; thresholds are applied later."""

from collections.abc import Sequence

import torch
from transformers import AutoModelForMaskedLM

from components.core.errors import UserError
from components.core.rows import Row
from components.core.scores import Predictor
from components.corpus.filters import LEXICON, SIDES, Rules, add_scores
from components.corpus.selection import minhashes
from components.detection.safety import SafetyCheck
from components.models.pretrained import best_device, by_length, load_model, load_tokenizer
from components.models.sentence_encoder import SentenceEncoder

# These reasons say more than `unsafe` would, so they stay when the text goes.
MORE_TELLING = ("refused", "no_word_list", "names_identity", "forbidden_word")

# Each pass hides every fourth token. Hiding one at a time would cost a pass for each token.
PASSES = 4
MAX_TOKENS = 128


class PairScorer:
    def __init__(
        self, rules: Rules, classifier: Predictor, embedder: str | None, fluency: str | None
    ) -> None:
        self.rules = rules
        self.classifier = classifier
        self.similarity = SentenceEncoder(embedder, "mean") if embedder else None
        self.safety = SafetyCheck(self.similarity) if self.similarity else None
        self.fluency = FluencyModel(fluency) if fluency else None

    def __call__(self, rows: list[Row]) -> None:
        """Fills in the rows that are not measured yet. Dropped rows are checked for safety only."""
        unmeasured = [row for row in rows if row["style_accuracy"] is None]
        fresh = [row for row in unmeasured if not row["dropped"]]
        for row in fresh:
            row["dropped"] = self.rules.pair_fault(row)
        self._score_similarity(_needing_models(fresh))
        dropped = [row for row in unmeasured if row["dropped"] and _written_sides(row)]
        self._check_safety([*_needing_models(fresh), *dropped])
        self._score_fluency(_needing_models(fresh))
        passed = [row for row in fresh if not row["dropped"]]
        self._score_toxicity(passed)
        add_scores(passed)

    def _check_safety(self, rows: list[Row]) -> None:
        """Dropped rows are published too, so what an LLM wrote stays only if it is found safe."""
        changes = [[(_source(row, side), row[side]) for side in _checked(row)] for row in rows]
        flat = [change for own in changes for change in own]
        verdicts = iter(self.safety.adds_unsafe(flat) if flat and self.safety else [])
        for row, own in zip(rows, changes, strict=True):
            # With no embedder there is no verdict, and so nothing passes.
            by_meaning = [next(verdicts, True) for _ in own]
            listed = not self.rules.passes_lists([text for _, text in own], row["lang"])
            if listed or any(by_meaning) or row["dropped"] == "unsafe":
                row.update(dict.fromkeys(row["llm_sides"]))
                row["dropped"] = row["dropped"] if row["dropped"] in MORE_TELLING else "unsafe"

    def _score_similarity(self, rows: list[Row]) -> None:
        if not (rows and self.similarity):
            return
        neutral, toxic = ([row[side] for row in rows] for side in SIDES)
        for row, cosine in zip(rows, self.similarity(neutral, toxic), strict=True):
            row["similarity"] = max(0.0, cosine)

    def _score_fluency(self, rows: list[Row]) -> None:
        """Of the worse side that an LLM wrote; for a given pair, of its neutral side."""
        if self.fluency:
            sides = [row["llm_sides"] or ["neutral"] for row in rows]
            texts = [row[side] for row, names in zip(rows, sides, strict=True) for side in names]
            scores = iter(self.fluency(texts))
            for row, names in zip(rows, sides, strict=True):
                row["fluency"] = min(next(scores) for _ in names)

    def _score_toxicity(self, rows: list[Row]) -> None:
        for side in SIDES:
            unscored = [row for row in rows if row[f"{side}_toxicity"] is None]
            scores = self.classifier.score([row[side] for row in unscored])
            for row, score in zip(unscored, scores, strict=True):
                row[f"{side}_toxicity"] = score
            for row, minhash in zip(rows, minhashes(row[side] for row in rows), strict=True):
                row[f"{side}_minhash"] = minhash


def _written_sides(row: Row) -> list[str]:
    return [side for side in row["llm_sides"] if row[side]]


def _checked(row: Row) -> list[str]:
    """What an LLM wrote, and the toxic side of any pair that may yet be kept."""
    return [s for s in SIDES if s in _written_sides(row) or (s == "toxic" and not row["dropped"])]


def _source(row: Row, side: str) -> str:
    """The text from which this side was made. If an LLM wrote both, the neutral side is all new."""
    if side == "toxic":
        return row["neutral"] or ""
    return "" if "toxic" in row["llm_sides"] else row["toxic"] or ""


def _needing_models(rows: list[Row]) -> list[Row]:
    """A person's comment with a vetted phrase added is safe, similar and fluent as it stands."""
    return [row for row in rows if not row["dropped"] and row["models"] != [LEXICON]]


class FluencyModel:
    """Fluency as a masked language model sees it, in place of XCOMET."""

    def __init__(self, model: str) -> None:
        self.tokenizer = load_tokenizer(model)
        self.model, loaded = load_model(AutoModelForMaskedLM, model, output_loading_info=True)
        if loaded["missing_keys"]:
            raise UserError(f"'{model}' is not a masked language model: it has no head for words.")
        self.model.to(best_device())

    @torch.inference_mode()
    def __call__(self, texts: Sequence[str]) -> list[float]:
        """The geometric mean of the probability of each token, given the visible ones."""
        ids = [self.tokenizer(t, truncation=True, max_length=MAX_TOKENS).input_ids for t in texts]
        scores = [0.0] * len(texts)
        for group in by_length([len(tokens) for tokens in ids], token_budget=256):
            inputs = self.tokenizer.pad({"input_ids": [ids[i] for i in group]}, return_tensors="pt")
            inputs = inputs.to(self.model.device)
            tokens, places = inputs.input_ids, inputs.attention_mask.cumsum(1)
            scored = (places > 1) & (places < places[:, -1:])
            log_chances = torch.zeros(tokens.shape, device=tokens.device)
            for turn in range(PASSES):
                hidden = scored & (places % PASSES == turn)
                log_chances[hidden] = self._log_chances(tokens, inputs.attention_mask, hidden)
            means = log_chances.sum(1) / scored.sum(1).clamp_min(1)
            for index, score in zip(group, means.exp().tolist(), strict=True):
                scores[index] = score
        return scores

    def _log_chances(
        self, tokens: torch.Tensor, mask: torch.Tensor, hidden: torch.Tensor
    ) -> torch.Tensor:
        # The projection onto the vocabulary costs more than the encoder, so it gets only the
        # hidden places.
        projection = self.model.get_output_embeddings()
        with projection.register_forward_pre_hook(lambda _, states: (states[0][hidden],)):
            masked = tokens.masked_fill(hidden, self.tokenizer.mask_token_id)
            logits = self.model(input_ids=masked, attention_mask=mask).logits
        return -torch.nn.functional.cross_entropy(logits, tokens[hidden], reduction="none")
