"""A classifier in use: scores, a threshold, and the languages that it can judge."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from torch import Tensor

from components.detection.classifier import Classifier
from components.detection.labels import TOXICITY
from components.detection.loading import load_classifier
from components.files.writing import read_json, write_json
from components.languages.codes import language_code
from components.languages.disguises import Speller
from components.languages.identify import identify_language
from components.languages.wordlist import WordList, read_wordlists
from components.languages.words import words
from components.pretrained import best_device
from components.runs.folder import RunFolder
from components.runs.references import absolute_model

DECISION_FILE = "detector.json"
EVALUATION = "evaluation/detector"
DIGITS = 4
Verdict = dict[str, Any]


@dataclass(frozen=True)
class Detector:
    classifier: Classifier
    threshold: float = 0.5
    languages: Sequence[str] = ()
    """Those that it saw text in."""
    checked: Sequence[str] = ()
    """Those that it was measured in, on labels."""
    thresholds: Mapping[str, float] = field(default_factory=dict)
    """For the languages that have their own."""
    rude_words: Sequence[str] = ()

    def score(
        self, texts: Sequence[str], langs: Sequence[str | None] | None = None
    ) -> list[Verdict]:
        """Each text's verdict. A language that is None is guessed."""
        scores = iter(self.read([text for text in texts if text.strip()]).sigmoid().tolist())
        return [
            self._verdict(next(scores) if text.strip() else None, self._language(text, lang))
            for text, lang in zip(texts, langs or [None] * len(texts), strict=True)
        ]

    def read(self, texts: Sequence[str]) -> Tensor:
        return self.classifier.read([self._speller.plain(text) for text in texts])

    def _verdict(self, scores: list[float] | None, lang: str | None) -> Verdict:
        named = {
            attribute: round(scores[index], DIGITS) if scores else None
            for index, attribute in enumerate(self.classifier.attributes)
        }
        toxicity = named[TOXICITY]
        flagged = toxicity is not None and toxicity >= self.thresholds.get(
            lang or "", self.threshold
        )
        language = {"language_code": lang, "language_checked": lang and lang in self.checked}
        return {TOXICITY: toxicity, "flagged": flagged} | named | language

    def _language(self, text: str, stated: str | None) -> str | None:
        if stated and stated.strip():
            return language_code(stated) or stated
        plain = self._speller.plain(text)
        return identify_language(plain, [*self.languages, *self.checked]) if words(text) else None

    @cached_property
    def _speller(self) -> Speller:
        rude = self.rude_words or listed_words(read_wordlists({}))
        return Speller(rude, self.classifier.tokenizer.get_vocab())


def load_detector(model: str) -> Detector:
    """`model` is a run, its `detector` folder, or any classifier."""
    tested = []
    if "://" not in model and (run := RunFolder(model)).exists():
        model = str(run.require("detector"))
        results = run.summary("detector")["development"]
        results += run.summary(EVALUATION)["test"] if run.is_current(EVALUATION) else []
        tested = [result["lang"] for result in results]
    model = absolute_model(model)
    file = Path(model) / DECISION_FILE
    decision = read_json(file) if file.exists() else {}
    decision["checked"] = sorted({*decision.get("checked", []), *tested})
    return Detector(load_classifier(model).to(best_device()), **decision)


def save_decision(
    folder: Path, summary: Mapping[str, Any], wordlists: Mapping[str, WordList]
) -> None:
    decision = {key: summary[key] for key in ("threshold", "thresholds", "languages", "checked")}
    write_json(folder / DECISION_FILE, decision | {"rude_words": listed_words(wordlists)})


def listed_words(wordlists: Mapping[str, WordList]) -> list[str]:
    """What people disguise. English comes first, since `f***` fits words of several languages."""
    ordered = [wordlists[lang] for lang in sorted(wordlists, key=lambda lang: lang != "en")]
    return [word for wordlist in ordered for word in wordlist.rude_words + wordlist.abusive_words]
