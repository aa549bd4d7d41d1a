"""The one shape of a row on its way through the factory. A dropped row goes on, with its reason."""

import pyarrow as pa

from components.row import Row

SIDES = ("neutral", "toxic")
LEXICON = "lexicon"
PAIR_SCHEMA = pa.schema(
    {
        "id": pa.string(),
        "lang": pa.string(),
        "neutral": pa.string(),
        "toxic": pa.string(),
        "source": pa.string(),
        "strategy": pa.string(),
        "derivation": pa.string(),
        "parent": pa.string(),
        "llm_sides": pa.list_(pa.string()),
        "models": pa.list_(pa.string()),
        "prompts": pa.list_(pa.string()),
        "uses_given_pairs": pa.bool_(),
        "neutral_toxicity": pa.float64(),
        "toxic_toxicity": pa.float64(),
        "style_accuracy": pa.float64(),
        "similarity": pa.float64(),
        "words_kept": pa.float64(),
        "fluency": pa.float64(),
        "dropped": pa.string(),
    }
)
CANDIDATE_SCHEMA = pa.schema([*PAIR_SCHEMA, *((f"{side}_minhash", pa.binary()) for side in SIDES)])


def new_row(id: str, lang: str, source: str, strategy: str, **fields: object) -> Row:
    origin = {"id": id, "lang": lang, "source": source, "strategy": strategy}
    blank = {"llm_sides": [], "models": [], "prompts": [], "uses_given_pairs": False}
    return dict.fromkeys(CANDIDATE_SCHEMA.names) | origin | blank | fields


def as_table(rows: list[Row]) -> pa.Table:
    return pa.Table.from_pylist(rows, CANDIDATE_SCHEMA)


def step_of(row: Row) -> str:
    """What last happened to the row, such as `toxify` or `translated`."""
    return str(row["derivation"] or row["strategy"])
