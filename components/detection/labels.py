"""Which outputs of somebody's classifier mean "toxic"."""

from collections.abc import Sequence

from components.errors import UserError, suggest

OVERALL = {"toxic", "toxicity"}
KINDS = {"offensive", "off", "abusive", "hate", "hateful", "hate_speech", "insult", "obscene"}


def toxic_outputs(names: Sequence[str], chosen: str | None, model: str) -> list[int]:
    if chosen is not None:
        if chosen not in names:
            raise UserError(f"'{model}' has no label '{chosen}'. {suggest(chosen, names)}")
        return [names.index(chosen)]
    plain = [name.lower().replace(" ", "_").replace("-", "_") for name in names]
    for meaning in (OVERALL, KINDS):
        if found := [index for index, name in enumerate(plain) if name in meaning]:
            return found
    if plain in (["label_0"], ["label_0", "label_1"]):
        return [len(plain) - 1]
    raise UserError(
        f"Cannot tell which label of '{model}' means toxic: it has {', '.join(names)}. "
        f"Name one, as in '{model}#{names[-1]}'."
    )
