"""Hostile files are refused by the real command, in little memory and time."""

import bz2
import gzip
import resource

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from support.commands import UNBARB, finish
from support.files import archive, members_of, saved, texts_in, workbook

MEMORY, CPU_SECONDS = 1500 * 2**20, 20
BLOCK = b"a\n" * 2**22


def parquet():
    stream = pa.BufferOutputStream()
    pq.write_table(pa.table({"text": ["a" * 20_000_000]}), stream, compression="zstd")
    return stream.getvalue().to_pybytes()


def entities():
    parts = members_of(workbook(A=[["text"], ["here"]]))
    laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    name = next(name for name, content in parts.items() if b">here<" in content)
    body = parts[name].decode().rpartition("?>")[2].replace(">here<", ">&e10;<")
    return archive(parts | {name: f'<!DOCTYPE x [<!ENTITY e0 "ha">{laughs}]>{body}'})


HOSTILE = {
    "long.txt": (lambda: "a" * 100_001, "the limit is 100,000"),
    "one_line.csv": (lambda: "text\n" + "a" * 11_000_000, "limit of 10,000,000"),
    "one_cell.csv": (lambda: 'id,text\n1,"' + ("a" * 99 + "\n") * 110_000, "limit of 10,000,000"),
    "wide.csv": (lambda: "text" + "," * 1_000_000 + "\na", "limit of 16,384 columns"),
    "deep.jsonl": (lambda: '{"text": "a", "b": ' + "[" * 101 + "]" * 101 + "}", "100 levels"),
    "deeper.json": (lambda: "[" * 1_000_000, "100 levels"),
    "bomb.txt.gz": (lambda: gzip.compress(BLOCK) * 1000, "over 200 times its size"),
    "bomb.txt.bz2": (lambda: bz2.compress(BLOCK) * 1000, "over 200 times its size"),
    "bomb.txt.zst": (lambda: pa.compress(BLOCK, "zstd", asbytes=True) * 1000, "over 200 times"),
    "bomb.xlsx": (lambda: archive({"xl/sharedStrings.xml": BLOCK * 18}), "over 200 times"),
    "bomb.zip": (lambda: archive({"a.txt": BLOCK * 18}), "over 200 times"),
    "row.parquet": (parquet, "limit of 10,000,000"),
    "entities.xlsx": (entities, "not a readable workbook"),
}


def capped():
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))


@pytest.mark.parametrize("name", HOSTILE)
def test_a_file_past_a_limit_is_refused_under_a_cap(name, tmp_path):
    make, cause = HOSTILE[name]
    command = [UNBARB, "score", saved(tmp_path, name, make()), "--model", tmp_path / "unused"]
    result = finish(command, preexec_fn=capped)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1), result.stderr
    assert cause in result.stderr


def test_a_file_just_within_them_is_read(tmp_path):
    deep = '{"text": "%s", "b": %s}' % ("a" * 100_000, "[" * 99 + "]" * 99)  # noqa: UP031
    assert texts_in(saved(tmp_path, "a.jsonl.gz", gzip.compress(deep.encode()))) == ["a" * 100_000]
