"""What the checked cascade lets through, on text that has no references, and how fast.

python benchmarks/cascade.py RUN DATA
"""

import sys
import time
from collections import Counter

import numpy as np
import pandas as pd

from components.detection.classifier import load_classifier
from components.metrics.rewriting import keeps_language
from components.metrics.settings import EvaluationSettings
from components.models.sentence_encoder import SentenceEncoder
from components.rewriting.generator import Generator
from components.rewriting.rewriter import load_rewriter
from components.rewriting.settings import RewriterSettings
from components.text.words import text_key

WITHOUT_PAIRS = ("fr", "he", "hin", "it", "ja", "tt")
BATCH, POLITE_ROWS, TIMED_ROWS = 256, 2000, 128


def main(run: str, data: str) -> None:
    rewriter, settings = load_rewriter(run), EvaluationSettings()

    def rewrite(texts, lang: str, best_effort: bool = False) -> pd.DataFrame:
        texts = list(texts)
        batches = (texts[start : start + BATCH] for start in range(0, len(texts), BATCH))
        results = [r for b in batches for r in rewriter.rewrite(b, [lang] * len(b), best_effort)]
        return pd.DataFrame(results).assign(text=texts)

    def shares(results: pd.DataFrame) -> str:
        counts = Counter(results.status)
        return f"{len(results)} rows, " + ", ".join(
            f"{k} {n / len(results):.1%}" for k, n in counts.items()
        )

    inputs = pd.read_parquet(f"{data}/rewrite/pan2025_test_inputs.parquet")
    english = inputs[inputs.lang == "en"].toxic
    rewrite(english[:16], "en")  # A warm-up.
    started = time.perf_counter()
    results = rewrite(english, "en")
    ours = len(english) / (time.perf_counter() - started)
    given = results[results.status == "rewritten"].rewrite
    flagged = np.mean(np.array(load_classifier(settings.judge).score(list(given))) >= 0.5)
    print(f"English: {shares(results)}. The judge flags {flagged:.1%} of the rewrites.")
    print(f"The cascade: {ours:.1f} sentences a second.")
    for beams in (1, RewriterSettings().beams):
        # Asked to repeat, an untuned model writes about as much as a tuned one would.
        base = Generator(
            RewriterSettings(model="google/flan-t5-base", prompt="Repeat: ", beams=beams)
        )
        started = time.perf_counter()
        base.propose([(text, "en") for text in english[:TIMED_ROWS]])
        rate = TIMED_ROWS / (time.perf_counter() - started)
        print(f"flan-t5-base with {beams} beams: {rate:.1f}; ours is {ours / rate:.1f} times that.")

    tables = (f"{run}/data/sources/{role}.parquet" for role in ("labelled", "unlabelled"))
    seen = {text_key(text) for table in tables for text in pd.read_parquet(table).text}
    polite = pd.read_parquet(f"{data}/rewrite/neutral_en_reddit.parquet").text
    polite = polite[~polite.map(text_key).isin(seen)][:POLITE_ROWS]
    print(f"Polite English: {shares(rewrite(polite, 'en'))}.")

    for lang in WITHOUT_PAIRS:
        results = rewrite(inputs[inputs.lang == lang].toxic, lang, best_effort=True)
        kept = np.mean([keeps_language(r.text, r.rewrite, lang) for r in results.itertuples()])
        changed = (results.text != results.rewrite).mean()
        print(f"{lang}: {changed:.1%} changed, {kept:.1%} in their language.")

    turkish = pd.read_parquet(f"{data}/detect/tr_xhate.parquet").query("label == 1").text
    results = rewrite(turkish, "tr")
    given = results[results.status == "rewritten"]
    similarity = SentenceEncoder(settings.similarity_model, settings.similarity_pooling)
    cosine = np.mean(similarity(list(given.text), list(given.rewrite)))
    print(f"Toxic Turkish: {shares(results)}. The rewrites' similarity is {cosine:.3f}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
