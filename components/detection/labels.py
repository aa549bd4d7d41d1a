"""What the outputs of somebody's classifier mean."""

from collections.abc import Sequence

from components.errors import UserError, suggest
from components.files.attributes import KINDS

TOXICITY = "toxicity"
OVERALL = {"toxic", TOXICITY}
TOXIC_CLASSES = {
    *("offensive", "off", "abusive", "hate", "hateful", "hate_speech", "insult", "obscene")
}


def toxic_outputs(names: Sequence[str], chosen: str | None, model: str) -> list[int]:
    if chosen is not None:
        if chosen not in names:
            raise UserError(f"'{model}' has no label '{chosen}'. {suggest(chosen, names)}")
        return [names.index(chosen)]
    plain = _plain(names)
    for meaning in (OVERALL, TOXIC_CLASSES):
        if found := [index for index, name in enumerate(plain) if name in meaning]:
            return found
    if plain in (["label_0"], ["label_0", "label_1"]):
        return [len(plain) - 1]
    raise UserError(
        f"Cannot tell which label of '{model}' means toxic: it has {', '.join(names)}. "
        f"Name one, as in '{model}#{names[-1]}'."
    )


def kind_outputs(names: Sequence[str]) -> dict[str, int]:
    plain = _plain(names)
    return {kind: plain.index(name) for kind in KINDS for name in KINDS[kind] if name in plain}


def _plain(names: Sequence[str]) -> list[str]:
    return [name.lower().replace(" ", "_").replace("-", "_") for name in names]
