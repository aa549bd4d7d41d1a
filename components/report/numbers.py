"""How figures are shown, the same on the terminal and in the report."""


def percent(share: float | None) -> str:
    return "n/a" if share is None else f"{100 * share:.1f}"


def decimal(value: float | None) -> str:
    return "n/a" if value is None else f"{value:.3f}"
