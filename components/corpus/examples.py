"""Generated pairs as labelled examples for the detector."""

import random

from components.row import Row


def pair_examples(pairs: list[Row], seed: int) -> list[Row]:
    """Both sides of each pair, shuffled."""
    examples = [
        {"text": pair[side], "label": label}
        for pair in pairs
        # Only the classifier vouches for the neutral side, so its doubt stays in the label.
        for side, label in (("toxic", 1.0), ("neutral", pair["neutral_toxicity"]))
    ]
    random.Random(seed).shuffle(examples)
    return examples
