"""Our SIM and chrF beside the values that the TextDetox task published.

python benchmarks/pan_scores.py DATA/rewrite
"""

import sys

import numpy as np
import pandas as pd

from components.metrics.rewriting import with_measures
from components.metrics.settings import EvaluationSettings
from components.models.sentence_encoder import SentenceEncoder

RUNS = 4


def measured(table: pd.DataFrame, similarity: SentenceEncoder) -> pd.DataFrame:
    texts = sorted({*table.toxic, *table.output, *table.reference})
    vectors = dict(zip(texts, similarity.embed(texts).numpy(), strict=True))
    rows = (
        {"toxic": r.toxic, "output": r.output, "references": [r.reference], "lang": r.lang}
        for r in table.itertuples()
    )
    return pd.DataFrame(with_measures(row, vectors, {}, None) for row in rows)


def main(folder: str) -> None:
    def read(name: str) -> pd.DataFrame:
        return pd.read_parquet(f"{folder}/{name}.parquet")

    settings = EvaluationSettings()
    similarity = SentenceEncoder(settings.similarity_model, settings.similarity_pooling)
    official = read("pan2025_official_scores").query("lang == 'he'").sort_values("SIM")
    official = official.iloc[np.linspace(0, len(official) - 1, RUNS).astype(int)].set_index("run")
    references = read("pan2025_test_references_he").set_index("id").neutral
    outputs = read("pan2025_system_outputs").query("lang == 'he' and run in @official.index")
    outputs = outputs.assign(reference=outputs.id.map(references))
    ours = (
        measured(outputs, similarity).groupby(outputs.run.to_numpy())[["sim_2025", "chrf"]].mean()
    )
    print(ours.join(official[["SIM", "chrF"]]).round(4))

    published = read("metric_check_ru")
    ours = measured(published, similarity)
    sim = 0.4 * published.sim_input_output + 0.6 * published.sim_output_reference
    for name, gap in {"SIM": ours.sim_2025 - sim, "chrF": ours.chrf - published.chrf}.items():
        print(f"Russian {name}: mean gap {gap.abs().mean():.5f}, largest {gap.abs().max():.5f}")


if __name__ == "__main__":
    main(sys.argv[1])
