"""Which words make a text toxic, found by scoring it with each word left out."""

from collections.abc import Iterator, Sequence

import numpy as np

from components.core.scores import BlamedWord, Predictor, Verdict, probabilities
from components.detection.detector import Detector
from components.text.words import SENTENCE, TYPED_WORD, WORD

# Each word costs a reading of its passage.
WORDS_PER_PASSAGE, CHARACTERS_PER_PASSAGE, MOST_PASSAGES, MOST_WORDS = 32, 240, 4, 8
Span = tuple[int, int]

# For a word list: a longer comment blames no one word clearly, and a smaller drop is noise.
LONGEST_COMMENT, MIN_DROP = 30, 0.25


def with_explanations(
    detector: Detector, texts: Sequence[str], verdicts: Sequence[Verdict]
) -> list[Verdict]:
    """Adds `words`: the fewest that a flagged text would pass without."""

    def words(text: str, verdict: Verdict) -> list[BlamedWord]:
        threshold = detector.threshold_for(verdict["language_code"])
        spans = _blamed(detector, text, threshold) if verdict["flagged"] else []
        return [{"text": text[start:end], "start": start, "end": end} for start, end in spans]

    return [v | {"words": words(text, v)} for text, v in zip(texts, verdicts, strict=True)]


def _blamed(detector: Detector, text: str, threshold: float) -> list[Span]:
    passages = list(_passages(text))
    scores = _toxicity(detector, [text[passage[0][0] : passage[-1][1]] for passage in passages])
    worst = np.argsort(scores)[::-1][:MOST_PASSAGES].tolist()
    chosen = [n for n in worst if scores[n] >= threshold] or worst[:1]
    return sorted(
        span for n in chosen for span in _culprits(detector, text, passages[n], threshold)
    )


def _passages(text: str) -> Iterator[list[Span]]:
    for sentence in SENTENCE.finditer(text):
        passage: list[Span] = []
        for word in TYPED_WORD.finditer(text, *sentence.span()):
            is_full = passage and word.end() - passage[0][0] > CHARACTERS_PER_PASSAGE
            if is_full or len(passage) == WORDS_PER_PASSAGE:
                yield passage
                passage = []
            passage.append(word.span())
        if passage:
            yield passage


def _culprits(detector: Detector, text: str, passage: list[Span], threshold: float) -> list[Span]:
    """Beside a second insult, leaving one out changes little; so each word is read alone too."""
    whole = passage[0][0], passage[-1][1]
    alone = _toxicity(detector, [text[start:end] for start, end in passage])
    left_out = _toxicity(detector, _each_left_out(text, whole, passage))
    ranked = [passage[n] for n in np.argsort(np.subtract(left_out, alone))[:MOST_WORDS]]
    growing = [ranked[: count + 1] for count in range(len(ranked))]
    left = _toxicity(detector, [_without(text, whole, words) for words in growing])
    enough = (words for words, score in zip(growing, left, strict=True) if score < threshold)
    return next(enough, growing[int(np.argmin(left))])


def _each_left_out(text: str, whole: Span, words: list[Span]) -> list[str]:
    return [_without(text, whole, [word]) for word in words]


def _without(text: str, whole: Span, words: list[Span]) -> str:
    edges = [whole[0], *(edge for word in sorted(words) for edge in word), whole[1]]
    return "".join(text[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True))


def _toxicity(detector: Detector, texts: list[str]) -> list[float]:
    return probabilities(detector.predict_logits(texts)[:, 0]).tolist()


def blamed_words(classifier: Predictor, text: str, score: float) -> list[str]:
    """For a word list: those whose removal alone makes a toxic comment much less toxic."""
    words = [word.span() for word in WORD.finditer(text)]
    if len(words) > LONGEST_COMMENT:
        return []
    left = zip(words, classifier.score(_each_left_out(text, (0, len(text)), words)), strict=True)
    return sorted({_lower(text[slice(*word)]) for word, rest in left if score - rest >= MIN_DROP})


def _lower(word: str) -> str:
    return word.replace("İ", "i").lower()
