"""How the time and memory of `unbarb generate` grow with its rows.

python benchmarks/corpus_scale.py [--rows 20000 200000]

Toy models keep scoring out of the figures, and the LLM answers at once. All else is real.
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path

import llm_server
from comments import comments
from resources import measure

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support import tiny_models


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, nargs=2, default=[20_000, 200_000])
    results = []
    for rows in parser.parse_args().rows:
        with tempfile.TemporaryDirectory() as name, llm_server.running(delay=0) as url:
            folder = Path(name)
            tiny = tiny_models.build(folder)
            (folder / "comments.txt").write_text("\n".join(comments(rows)))
            lenient = {"max_neutral_toxicity": 1, "min_toxic_toxicity": 0, "min_style_accuracy": 0}
            config = {
                "data": {"unlabelled": {"a": {"path": f"{folder}/comments.txt", "lang": "en"}}},
                "corpus": {
                    "classifier": tiny.classifier,
                    "embedder": tiny.encoder,
                    "fluency_model": None,
                    "grow_wordlists": False,
                    "screen": {"clean_below": 1},
                    "filters": lenient,
                },
                "llm": {"base_url": url, "model": "m", "concurrency": 64},
            }
            (folder / "job.yaml").write_text(json.dumps(config))
            command = ["generate", f"{folder}/job.yaml", "--out", f"{folder}/run"]
            results.append(measure([sys.executable, "-m", "unbarb", *command]))
            print(f"{rows} rows, {llm_server.measured(url)['calls']} calls: {results[-1]}")
    for name in results[0]:
        print(f"{name} grows {results[1][name] / results[0][name]:.2f} times")


if __name__ == "__main__":
    main()
