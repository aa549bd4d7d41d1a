"""Reading Parquet."""

from collections.abc import Iterator
from io import SEEK_END
from typing import IO

import pyarrow as pa
import pyarrow.parquet as pq

from components.core.errors import UserError, first_line
from components.files.limits import MAX_ROW_CHARACTERS, limit_expansion, row_too_long
from components.files.reading import Record

ROWS_AT_ONCE, BYTES_AT_ONCE = 1024, 2**30


def read_parquet(stream: IO[bytes], file: str) -> Iterator[Record]:
    try:
        size, table, done = stream.seek(0, SEEK_END), pq.ParquetFile(stream), 0
        groups = [table.metadata.row_group(n).total_byte_size for n in range(table.num_row_groups)]
        limit_expansion(sum(groups), size, file)
        # A value is stored once however often it is used, so each row can be as large as its group.
        rows = max(1, min(ROWS_AT_ONCE, BYTES_AT_ONCE // max([1, *groups])))
        for batch in table.iter_batches(rows):
            if batch.nbytes > len(batch) * MAX_ROW_CHARACTERS:
                raise row_too_long(f"{file}, after row {done}")
            for row in batch.to_pylist():
                done += 1
                yield Record(row, file, f"row {done}")
    except (pa.ArrowException, OSError, ValueError) as error:
        raise UserError(f"{file} is not a readable Parquet file: {first_line(error)}") from None
