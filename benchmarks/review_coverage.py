"""Whether `unbarb review`'s intervals cover the truth, on labelled files with their labels hidden.

python benchmarks/review_coverage.py RUN FILE...
"""

import argparse
import random
from statistics import fmean, median

import numpy as np

from components.core.rows import mean_of_known
from components.detection.detector import load_detector
from components.review.estimates import BandCounts, at_each_threshold, lowest_with_precision
from components.review.sampling import draw_bands
from components.sources.loading import load_source
from components.sources.settings import Source

MEASURES = ("precision", "recall")


def truth(scores, labels, threshold):
    flagged = scores >= threshold
    return {"precision": labels[flagged].mean(), "recall": flagged[labels == 1].mean()}


def reviews(scores, labels, cut, rows, repeats):
    for seed in range(repeats):
        bands = draw_bands(scores.tolist(), cut, rows, random.Random(seed))
        yield at_each_threshold(
            [BandCounts(b.low, b.size, len(b.drawn), labels[b.drawn].sum()) for b in bands]
        )


def report(scores, labels, cut, rows=200, repeats=1000, wanted=0.7):
    results = list(reviews(scores, labels, cut, rows, repeats))
    by_threshold = {own[0]["threshold"]: own for own in zip(*results, strict=True)}

    def coverage(threshold, measure):
        true = truth(scores, labels, threshold)[measure]
        limits = (result[measure]["interval"] for result in by_threshold[threshold])
        return fmean(low <= true <= high for low, high in limits)

    for measure in MEASURES:
        own = [result[measure] for result in by_threshold[cut]]
        print(
            f"  {measure}: true {truth(scores, labels, cut)[measure]:.3f}, "
            f"mean estimate {mean_of_known([e['value'] for e in own]):.3f}, "
            f"median width {median(e['interval'][1] - e['interval'][0] for e in own):.3f}, "
            f"covered {coverage(cut, measure):.3f}, "
            f"at the worst threshold {min(coverage(t, measure) for t in by_threshold):.3f}"
        )
    chosen = [at for own in results if (at := lowest_with_precision(own, wanted))]
    reached = [truth(scores, labels, at["threshold"])["precision"] for at in chosen]
    if chosen:
        limits = (at["precision"]["interval"] for at in chosen)
        covered = fmean(low <= t <= high for (low, high), t in zip(limits, reached, strict=True))
        print(
            f"  asking for {wanted}: set in {len(chosen) / repeats:.3f}; the true precision's 5th, "
            f"50th and 95th percentiles {np.quantile(reached, [0.05, 0.5, 0.95]).round(3)}; "
            f"covered {covered:.3f}"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("files", nargs="+")
    options = parser.parse_args()
    detector = load_detector(options.model)
    for file in options.files:
        rows, _ = load_source(Source(path=file), file, ("text", "label"))
        scores = np.array([v["toxicity"] for v in detector.score([row["text"] for row in rows])])
        labels, cut = (
            np.array([row["label"] for row in rows]),
            detector.threshold_for(rows[0]["lang"]),
        )
        print(f"{file}: {len(rows)} rows, {labels.mean():.3f} toxic, threshold {cut}")
        report(scores, labels, cut)


if __name__ == "__main__":
    main()
