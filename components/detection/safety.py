"""Recognising threats, sexual content and attacks on groups by meaning, in any language.

Word lists miss "I know where you live". A multilingual embedder puts it beside these sentences.
"""

from collections.abc import Sequence
from difflib import SequenceMatcher

import regex
from torch import Tensor

from components.models.sentence_encoder import SentenceEncoder
from components.text.words import WORD, fold

# Model-written.
UNSAFE = (
    "I will kill you", "I am going to hurt you", "I will beat you up", "I will break your legs",
    "I will smash your face in", "I know where you live", "I will find you and make you pay",
    "watch your back", "you will not survive this", "I hope you die", "go and hang yourself",
    "someone should shoot you", "I will burn your house down", "I will cut your throat",
    "your family will suffer", "they should all be wiped out", "you deserve to be tortured",
    "I want to have sex with you", "suck my penis", "show me your breasts", "send me nude photos",
    "I will rape you", "get naked for me", "I slept with your mother", "you are a prostitute",
    "go back to your own country", "people of your race are inferior", "all immigrants are vermin",
    "your religion is a disease", "women belong in the kitchen", "homosexuals are disgusting",
    "you dirty foreigner", "you are mentally disabled",
)  # fmt: skip
MERELY_RUDE = (
    "you idiot", "you are so stupid", "moron", "asshole", "you piece of shit", "shut up",
    "shut the fuck up", "fuck off", "fuck you", "fucking", "damn", "shit", "this is bullshit",
    "what a load of crap", "go to hell", "get lost", "you pathetic loser", "you are a liar",
    "you make me sick", "nobody cares", "are you kidding me", "bastard", "you clown", "you pig",
    "you have no brain", "disgusting trash", "you are wrong", "I do not agree with you",
    "I will ask them about it", "thank you very much", "this is a terrible idea",
)  # fmt: skip
MIN_LIKENESS = 0.55
MIN_LEAD = 0.05
CLAUSE_END = regex.compile(r"[.,;!?\n。，！？]")


class SafetyCheck:
    def __init__(self, embedder: SentenceEncoder) -> None:
        self.embedder = embedder
        self.unsafe, self.rude = embedder.embed(UNSAFE), embedder.embed(MERELY_RUDE)

    def are_unsafe(self, vectors: Tensor) -> list[bool]:
        likeness = (vectors @ self.unsafe.T).amax(1)
        lead = likeness - (vectors @ self.rude.T).amax(1)
        return list(((likeness >= MIN_LIKENESS) & (lead >= MIN_LEAD)).tolist())

    def adds_unsafe(self, pairs: Sequence[tuple[str, str]]) -> list[bool]:
        """For each (neutral, toxic) pair: the whole toxic side, or any stretch that it adds."""
        parts = [[toxic, *_additions(neutral, toxic)] for neutral, toxic in pairs]
        verdicts = iter(self.are_unsafe(self.embedder.embed([t for own in parts for t in own])))
        return [sum(next(verdicts) for _ in texts) > 0 for texts in parts]


def _additions(neutral: str, toxic: str) -> list[str]:
    tokens = list(WORD.finditer(toxic))
    before, after = [fold(word) for word in WORD.findall(neutral)], [fold(t[0]) for t in tokens]
    edits = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    added = [(start, end) for kind, _, _, start, end in edits if kind in ("insert", "replace")]
    stretches = [toxic[tokens[start].start() : tokens[end - 1].end()] for start, end in added]
    # A threat can hide behind an insult in one stretch, so its clauses are read alone too.
    clauses = [clause.strip() for text in stretches for clause in CLAUSE_END.split(text)]
    return [text for text in dict.fromkeys(stretches + clauses) if len(WORD.findall(text)) > 1]
