"""Whether chosen comments teach more than a random draw of as many.

python benchmarks/rating_budget.py RATED.parquet LABELLED.parquet [--source NAME] [--budget 2000]

Stored ratings from 0 to 9 stand in for the LLM. Each draw fits a word scorer, whose AUC is measured
on the labelled file. The encoder is left out, for time.
"""

import argparse
import random
from statistics import fmean

import pyarrow.parquet as pq
from sklearn.metrics import roc_auc_score

from components.distillation.ratings import fit_word_scorer, split_ratings
from components.rating.choosing import rate_informative
from components.sources.preparation import text_id
from components.text.wordlist import read_wordlists


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rated")
    parser.add_argument("labelled")
    parser.add_argument("--source")
    parser.add_argument("--budget", type=int, default=2000)
    parser.add_argument("--seeds", type=int, default=3)
    options = parser.parse_args()
    lists, test = read_wordlists({}), pq.read_table(options.labelled).to_pydict()
    rows = [
        row | {"id": text_id(row["text"]), "rating": row["rating"] / 9, "fault": ""}
        for row in pq.read_table(options.rated).to_pylist()
        if options.source in (None, row["source"])
    ]

    def auc(rated: list[dict]) -> float:
        scorer, _ = fit_word_scorer(split_ratings(rated)[0], lists, frozenset())
        return 100 * roc_auc_score(test["label"], scorer.predict_logits(test["text"]))

    found: dict[str, list[float]] = {"random": [], "informative": []}
    for seed in range(options.seeds):
        random.Random(seed).shuffle(rows)
        found["random"].append(auc(rows[: options.budget]))
        found["informative"].append(auc(rate_informative(rows, options.budget, list, lists)))
    for choice, scores in found.items():
        each = ", ".join(f"{score:.1f}" for score in scores)
        print(f"{options.budget} {choice}: AUC {fmean(scores):.1f} ({each})")
    print(f"all {len(rows)}: AUC {auc(rows):.1f}")


if __name__ == "__main__":
    main()
