"""The words that got a text flagged: the fewest that it would pass without."""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from components.core.scores import Predictor, probabilities
from components.detection.detector import Detector, Verdict
from components.text.words import SENTENCE, TYPED_WORD, WORD

# Each word costs a reading of its passage.
WORDS_PER_PASSAGE, MOST_PASSAGES, MOST_WORDS = 32, 4, 8
Span = tuple[int, int]

MAX_WORDS = 30
MIN_DROP = 0.25


def with_explanations(
    detector: Detector, texts: Sequence[str], verdicts: Sequence[Verdict]
) -> list[Verdict]:
    """Adds `words`, each with its place in code points."""

    def words(text: str, verdict: Verdict) -> list[Verdict]:
        threshold = detector.threshold_for(verdict["language_code"])
        spans = _blamed(detector, text, threshold) if verdict["flagged"] else []
        return [{"text": text[start:end], "start": start, "end": end} for start, end in spans]

    return [v | {"words": words(text, v)} for text, v in zip(texts, verdicts, strict=True)]


def _blamed(detector: Detector, text: str, threshold: float) -> list[Span]:
    passages = list(_passages(text))
    scores = _toxicity(detector, [_without(text, passage, []) for passage in passages])
    worst = np.argsort(scores)[::-1][:MOST_PASSAGES].tolist()
    chosen = [n for n in worst if scores[n] >= threshold] or worst[:1]
    return sorted(
        span for n in chosen for span in _culprits(detector, text, passages[n], threshold)
    )


def _passages(text: str) -> Iterator[list[Span]]:
    for sentence in SENTENCE.finditer(text):
        spans = (word.span() for word in TYPED_WORD.finditer(text, *sentence.span()))
        while passage := list(islice(spans, WORDS_PER_PASSAGE)):
            yield passage


def _culprits(detector: Detector, text: str, passage: list[Span], threshold: float) -> list[Span]:
    """Beside a second insult, leaving one out changes little; so each word is read alone too."""
    alone = _toxicity(detector, [text[start:end] for start, end in passage])
    left_out = _toxicity(detector, [_without(text, passage, [word]) for word in passage])
    ranked = [passage[n] for n in np.argsort(np.subtract(left_out, alone))[:MOST_WORDS]]
    growing = [ranked[: count + 1] for count in range(len(ranked))]
    left = _toxicity(detector, [_without(text, passage, words) for words in growing])
    enough = (words for words, score in zip(growing, left, strict=True) if score < threshold)
    return next(enough, growing[int(np.argmin(left))])


def _without(text: str, passage: list[Span], words: list[Span]) -> str:
    start, end = passage[0][0], passage[-1][1]
    edges = [start, *(edge for word in sorted(words) for edge in word), end]
    return "".join(text[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True))


def _toxicity(detector: Detector, texts: list[str]) -> list[float]:
    return probabilities(detector.predict_logits(texts)[:, 0]).tolist()


def blamed_words(classifier: Predictor, text: str, score: float) -> list[str]:
    """The words whose removal makes a toxic comment much less toxic."""
    tokens = list(WORD.finditer(text))
    if len(tokens) > MAX_WORDS:
        return []
    without = classifier.score([text[: token.start()] + text[token.end() :] for token in tokens])
    drops = zip(tokens, without, strict=True)
    return sorted({_lower(token[0]) for token, rest in drops if score - rest >= MIN_DROP})


def _lower(word: str) -> str:
    return word.replace("İ", "i").lower()
