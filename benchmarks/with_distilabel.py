"""The baseline of llm_throughput.py. It runs in an environment of its own."""

import sys
from pathlib import Path

from distilabel.models import OpenAILLM
from distilabel.pipeline import Pipeline
from distilabel.steps import LoadDataFromDicts
from distilabel.steps.tasks import TextGeneration

if __name__ == "__main__":
    url, texts, at_once = sys.argv[1], Path(sys.argv[2]), int(sys.argv[3])
    with Pipeline("toxify", cache_dir=texts.parent / "distilabel") as pipeline:
        rows = [{"instruction": text} for text in texts.read_text().splitlines()]
        llm = OpenAILLM(model="m", base_url=url, api_key="none")
        # It sends one batch at a time, so the batch size is its concurrency.
        generate = TextGeneration(llm=llm, input_batch_size=at_once)
        LoadDataFromDicts(data=rows, batch_size=at_once).connect(generate)
    pipeline.run()
