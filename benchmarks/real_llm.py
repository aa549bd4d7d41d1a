"""Strategies A, B and C against a real LLM server, with the outcome of every row.

python benchmarks/real_llm.py --out RUN llm.base_url=URL llm.model=NAME [KEY=VALUE]...

Strategy B scrapes a forum on loopback that holds comments from the bundled sample.
"""

import argparse
import json
import subprocess
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import pyarrow.parquet as pq

from components.config import PRESETS
from components.corpus.selection import DROPPED_FILE, PAIRS_FILE
from components.files.read import read_rows

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.servers import Answer, site


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", required=True)
    parser.add_argument("--rows", type=int, default=20, help="for each strategy")
    options, overrides = parser.parse_known_args()
    count, pairs = options.rows, list(read_rows(str(PRESETS / "sample" / "pairs.tsv"), "toxic"))
    posts = (f"<div class='comment-text'><p>{p['neutral']}</p></div>" for p in pairs[:count])
    with TemporaryDirectory() as name, site({"/topic": Answer("".join(posts))}) as forum:
        rude, examples, job = (Path(name, file) for file in ("rude.txt", "pairs.json", "job.yaml"))
        rude.write_text("\n".join(pair["toxic"] for pair in pairs[count : 2 * count]))
        examples.write_text(json.dumps(pairs[2 * count :]))
        town = {"profile": "tildes", "site": forum.url, "start": ["topic"], "lang": "en"}
        config = {
            "data": {
                "unlabelled": {"rude": {"path": str(rude), "lang": "en"}},
                "pairs": str(examples),
            },
            "corpus": {
                "classifier": "unitary/toxic-bert",
                "personas": {"languages": ["en"], "posts": count},
                "forums": {"forum": town},
                "translate": {"into": ["es"]},
                "detoxify": True,
                "min_yield": 0,
            },
        }
        job.write_text(json.dumps(config))
        command = ["unbarb", "generate", str(job), *overrides, "--out", options.out]
        subprocess.run([sys.executable, "-m", *command], check=True)

    outcomes: dict[tuple[str, str, str], Counter[str]] = {}
    for file in (PAIRS_FILE, DROPPED_FILE):
        for row in pq.read_table(Path(options.out, "data", "corpus", file)).to_pylist():
            step = row["source"], row["strategy"], row["derivation"] or "original"
            outcomes.setdefault(step, Counter())[row.get("dropped", "kept")] += 1
    for step, counts in sorted(outcomes.items()):
        print(*step, dict(counts.most_common()))


if __name__ == "__main__":
    main()
