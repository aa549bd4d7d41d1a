"""Scores on the scale that Perspective's clients expect."""

CORAL = 0.8
CUT_OFFS = (CORAL, 0.85, 0.9)
"""Discourse warns from the second, and flags from the third."""


def perspective_score(score: float, cut: float) -> float:
    """Multiplies the odds so that our cut lands on the lowest cut-off that clients bring.

    Perspective's scores were calibrated on comments of which half are toxic, and ours are on a
    forum's share. Left as they are, few would ever reach 0.8.
    """
    above, below = score * (1 - cut) * CORAL, (1 - score) * cut * (1 - CORAL)
    return round(above / (above + below), 6) if score != cut else CORAL
