"""How much a file may hold. Each limit is far above a real export."""

from zipfile import ZipFile

from components.core.errors import UserError

MAX_CHARACTERS = 100_000
MAX_ROW_CHARACTERS = 10_000_000
MAX_JSON_CHARACTERS = 250_000_000
MAX_NESTING = 100
# Excel's own.
MAX_COLUMNS, SHEET_ROWS, SHEET_CELL_CHARACTERS = 16_384, 1_048_576, 32_767
# Comments shrink to a third or a tenth. Gzip can reach a thousandth.
FREE_BYTES, MAX_EXPANSION = 100_000_000, 200


def limit_expansion(unpacked: int, packed: int, origin: str) -> None:
    if unpacked > FREE_BYTES + MAX_EXPANSION * packed:
        raise UserError(
            f"{origin} unpacks to over {MAX_EXPANSION} times its size, which is the limit. "
            "If you trust it, unpack it yourself."
        )


def limit_archive(archive: ZipFile, file: str) -> None:
    """`zipfile` never gives more of a member than its stated size."""
    assert archive.fp
    limit_expansion(sum(m.file_size for m in archive.infolist()), archive.fp.seek(0, 2), file)


def row_too_long(where: str) -> UserError:
    return UserError(f"{where}: a row is over the limit of {MAX_ROW_CHARACTERS:,} characters.")
