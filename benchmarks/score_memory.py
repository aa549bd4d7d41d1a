"""The peak memory of `unbarb score` on 100,000 rows and on a million. They are short, for time.

python benchmarks/score_memory.py MODEL
"""

import sys
import tempfile
from pathlib import Path

from comments import comments
from resources import measure

with tempfile.TemporaryDirectory() as folder:
    for count in (100_000, 1_000_000):
        rows = (f"{n},{' '.join(text.split()[:3])}\n" for n, text in enumerate(comments(count)))
        (file := Path(folder, "comments.csv")).write_text("id,text\n" + "".join(rows))
        score = [sys.executable, "-m", "unbarb", "score", str(file), "--model", sys.argv[1]]
        print(f"{count:,} rows: {measure([*score, '-o', f'{folder}/scores.jsonl'])}")
