"""Stored ratings as an LLM on loopback, for a whole run with no provider.

python benchmarks/replay_ratings.py RATED.parquet [--phrasebook DRAFT.json] [--port N]

The file has `text`, `rating` (0 to 9) and `words`. A comment that it lacks gets no answer.
"""

import argparse
import json
import sys
from pathlib import Path

import pyarrow.parquet as pq

from components.text.contacts import mask_contacts
from components.text.words import text_key

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.rating import rating_script
from support.servers import Server


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rated")
    parser.add_argument("--phrasebook", type=Path)
    parser.add_argument("--port", type=int, default=8080)
    options = parser.parse_args()
    rows = pq.read_table(options.rated, columns=["text", "rating", "words"]).to_pylist()
    answers = {text_key(mask_contacts(row.pop("text").strip())): row for row in rows}
    draft = json.loads(options.phrasebook.read_text()) if options.phrasebook else {}
    script = rating_script(lambda text: answers.get(text_key(text)), draft)
    with Server(script, options.port) as server:
        print(f"Serving at {server.url}/v1", flush=True)
        server.serve_forever()


if __name__ == "__main__":
    main()
