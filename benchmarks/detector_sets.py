"""A detector as it is served, on files that people labelled.

python benchmarks/detector_sets.py MODEL FILE.parquet... [--rows N] [--by original_label]

A HateCheck file gives the shares that are flagged, and any other its macro-F1 and AUC. Texts that
the run learned from, or set its thresholds on, are left out.
"""

import argparse
from pathlib import Path
from statistics import fmean

import pyarrow.parquet as pq
from sklearn.metrics import f1_score, roc_auc_score

import unbarb
from components.core.rows import group_by
from components.metrics.detection import DEROGATION, HARMLESS_MENTIONS
from components.sources.preparation import text_id
from components.text.contacts import mask_contacts

SEEN = ("labelled", "own_labels", "rated", "unlabelled", "development")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--rows", type=int, help="A fixed sample of each file.")
    parser.add_argument("--by", help="Also give the share flagged for each value of this column.")
    options = parser.parse_args()
    tables = (options.model / f"data/sources/{role}.parquet" for role in SEEN)
    seen = {id for file in tables if file.exists() for id in pq.read_table(file)["id"].to_pylist()}
    model = unbarb.load(options.model)

    for file in options.files:
        rows = pq.read_table(file).to_pylist()
        if is_hatecheck := "functionality" in rows[0]:
            wanted = (DEROGATION, *HARMLESS_MENTIONS)
            rows = [row for row in rows if row["functionality"].startswith(wanted)]
        else:
            keyed = {text_id(mask_contacts(row["text"])): row for row in rows}
            rows = [keyed[id] for id in sorted(keyed.keys() - seen, reverse=True)[: options.rows]]
        verdicts = model.score([row["text"] for row in rows], rows[0]["lang"])
        rows = [row | verdict for row, verdict in zip(rows, verdicts, strict=True)]
        labels, flags = ([row[key] for row in rows] for key in ("label", "flagged"))
        if is_hatecheck:
            shares = (
                100 * fmean(r["flagged"] for r in own) for own in group_by(rows, "label").values()
            )
            print(f"{file.stem}: FPRI {next(shares):.1f}, derogation {next(shares):.1f}")
            continue
        f1 = 100 * f1_score(labels, flags, average="macro")
        auc = 100 * roc_auc_score(labels, [row["toxicity"] for row in rows])
        print(f"{file.stem}: {len(rows)} rows, macro-F1 {f1:.1f}, AUC {auc:.1f}", flush=True)
        for (value,), own in group_by(rows, options.by).items() if options.by else ():
            print(f"  {value}: {100 * fmean(row['flagged'] for row in own):.1f}% of {len(own)}")


if __name__ == "__main__":
    main()
