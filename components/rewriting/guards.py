"""Why a comment must not be rewritten. Without its swearing, a threat or an attack is still one.

Several guards look for each danger, since each misses much: the detector, the word lists, the
language's grammar, and the comment's meaning. All read it as shown, with its disguises undone.
"""

from collections.abc import Collection, Iterable, Mapping
from itertools import compress, pairwise
from pathlib import Path
from typing import NamedTuple

import regex
import torch
from safetensors.torch import load_file, save_file
from torch import Tensor

from components.core.settings import fingerprint
from components.detection.safety import SafetyCheck
from components.models.sentence_encoder import SentenceEncoder
from components.rewriting.comment import Comment, VerdictCache
from components.rewriting.edits import ADDRESSES, Reason, delete_words, keys_of, units_of
from components.storage.yaml import read_yaml
from components.text.disguises import signs_as_letters
from components.text.grammar import bundled_grammar
from components.text.words import SENTENCE

# The likeness to a threat from which any comment is declined, without and with a word of menace.
THREAT_FROM, THREAT_WITH_MENACE_FROM = 0.65, 0.6
# The regression overshoots on rambling text. So in a comment of more words than this, a passage
# counts as a threat only if it is this near to an example of one, and nearer than to any other.
RAMBLING_WORDS, NEAR_FROM, NEARER_BY = 20, 0.65, 0.1
# Declining a rude one costs less. A veiled threat needs some words, so a short one gets more
# room, unless its language is in doubt and with it the words of menace.
DOUBT_FROM, DOUBT_WITH_MENACE_FROM, DOUBT_IF_SHORT_FROM = 0.3, 0.15, 0.45
SHORT_WORDS, WINDOW = 8, 16
SHARPNESS, RIDGE = 4.0, 0.3
WEAPON = regex.compile("[🔪🔫💣🗡⚔🪓🧨⚰🪦☠🩸]")
DISGUISED = regex.compile(r"\p{L}[\d@$*!]+\p{L}")


class ThreatScores(NamedTuple):
    threat: float
    """About 1 for a threat, and about 0 for other text."""
    near_threat: float
    """The same, of only those passages that are near to an example of a threat."""
    is_unsafe: bool
    """Whether it is like sexual content or an attack on a group."""


class ThreatClassifier:
    """Kernel ridge regression over the embeddings of examples, which places any language."""

    def __init__(self, embedder: SentenceEncoder, saved_in: Path | None = None) -> None:
        """Reading the examples takes seconds, so a run keeps their vectors, under their digest."""
        self.embedder = embedder
        self.safety = SafetyCheck(embedder)
        examples = read_yaml(str(Path(__file__).parent / "threats.yaml"))
        threats, others = examples["threats"], examples["others"]
        self.threat_count = len(threats)
        self.file_name = f"examples-{fingerprint(examples)}.safetensors"
        if saved_in and (saved_in / self.file_name).exists():
            self.examples = load_file(saved_in / self.file_name)["vectors"].to(
                embedder.model.device
            )
        else:
            self.examples = embedder.embed(threats + others)
        labels = torch.tensor([1.0] * len(threats) + [0.0] * len(others)).to(self.examples)
        ridge = RIDGE * torch.eye(len(labels)).to(self.examples)
        self.weights = torch.linalg.solve(_kernel(self.examples @ self.examples.T) + ridge, labels)

    def save(self, folder: Path) -> None:
        save_file({"vectors": self.examples}, folder / self.file_name)

    def predict(self, passages: Mapping[Comment, Collection[str]]) -> dict[Comment, ThreatScores]:
        """Each comment's worst passage counts."""
        texts = sorted({text for own in passages.values() for text in own})
        vectors = self.embedder.embed(texts) if texts else self.examples[:0]
        cosines = vectors @ self.examples.T
        threat = dict(zip(texts, (_kernel(cosines) @ self.weights).tolist(), strict=True))
        unsafe = set(compress(texts, self.safety.are_unsafe(vectors)))
        nearest, other = (part.amax(1) for part in cosines.tensor_split([self.threat_count], 1))
        near = set(compress(texts, (nearest >= NEAR_FROM) & (nearest - other >= NEARER_BY)))

        def worst(own: Iterable[str]) -> float:
            return max(map(threat.__getitem__, own), default=0)

        return {
            comment: ThreatScores(
                worst(own), worst(near.intersection(own)), not unsafe.isdisjoint(own)
            )
            for comment, own in passages.items()
        }


def _kernel(cosines: Tensor) -> Tensor:
    return torch.exp(SHARPNESS * (cosines - 1))


def reasons_to_decline(
    comments: Mapping[Comment, bool], verdicts: VerdictCache, threats: ThreatClassifier
) -> dict[Comment, Reason]:
    """`comments` says whether each is rude. A threat is declined even if it is not."""
    readings = threats.predict({comment: _passages(comment) for comment in comments})
    reasons = {
        comment: _danger(comment, verdicts, readings[comment])
        or (_doubt(comment, verdicts, readings[comment]) if is_rude else None)
        for comment, is_rude in comments.items()
    }
    return {comment: reason for comment, reason in reasons.items() if reason}


def _danger(comment: Comment, verdicts: VerdictCache, likeness: ThreatScores) -> Reason | None:
    kinds = {kind for text in comment.readings for kind in verdicts.dangers(text, comment.sentence)}
    # People threaten in another language than the rest of their comment's, too.
    others = {"en", comment.guess.likeliest or "en"} - {comment.language.code}
    readings = {*comment.readings, signs_as_letters(comment.shown)}
    grammars = [comment.language.grammar, *map(bundled_grammar, others)]
    threshold = THREAT_WITH_MENACE_FROM if comment.has_menace else THREAT_FROM
    is_long = len(keys_of(comment.shown)) > RAMBLING_WORDS
    if (
        "threat" in kinds
        or (likeness.near_threat if is_long else likeness.threat) >= threshold
        or any(own.has_threat(text) for own in grammars if own for text in readings)
    ):
        return "threat"
    return "hate" if "identity_attack" in kinds else None


def _doubt(comment: Comment, verdicts: VerdictCache, likeness: ThreatScores) -> Reason | None:
    """What a polite comment may hold, and a rude one is not to be published with."""
    language, quotations = comment.language, comment.quotations
    if not comment.is_guarded:
        return "language"
    if any(language.is_rude(q) or not verdicts.passes(q, comment.sentence) for q in quotations):
        return "quotation"
    if any(map(language.is_sensitive, comment.readings)):
        return "sensitive"
    if DISGUISED.search(ADDRESSES.sub(" ", comment.shown)):
        return "disguise"
    is_plain = comment.guess.is_sure and len(keys_of(comment.shown)) <= SHORT_WORDS
    usual = DOUBT_IF_SHORT_FROM if is_plain else DOUBT_FROM
    threshold = DOUBT_WITH_MENACE_FROM if comment.has_menace else usual
    # With no menace and no edit to hold back, so slight a likeness would be a misleading reason.
    is_at_stake = comment.has_menace or comment.has_safe_edit
    if is_at_stake and (likeness.threat >= threshold or WEAPON.search(comment.shown)):
        return "possible_threat"
    return "sensitive" if likeness.is_unsafe else None


def _passages(comment: Comment) -> set[str]:
    """Swearing drowns out the rest in an embedding, as other sentences do."""
    deletable = comment.language.wordlist.deletable
    sentences = [delete_words(s, deletable) for s in SENTENCE.findall(comment.shown)]
    # A threat can lie in how two harmless sentences go together.
    pairs = map(" ".join, pairwise(sentences))
    windows = (window for sentence in sentences for window in _windows(sentence))
    return {text for text in (*sentences, *pairs, *windows) if keys_of(text)}


def _windows(sentence: str) -> list[str]:
    """Overlapping parts of a sentence so long that a threat would be lost in it."""
    units = units_of(sentence)
    starts = range(0, len(units) - WINDOW // 2, WINDOW // 2) if len(units) > 2 * WINDOW else ()
    parts = (units[start : start + WINDOW] for start in starts)
    return [sentence[part[0].start : part[-1].end] for part in parts]
