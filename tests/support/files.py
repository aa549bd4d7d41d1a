"""Small files of the kinds that people bring."""

import io
import os
import zipfile

import openpyxl
from typer.testing import CliRunner

from components.files.comments import Layout, ReadOptions
from components.files.read import read_comments
from unbarb.cli import app

# Root reads any file, unless it gives up that right.
WITHOUT_OVERRIDE = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"]
AS_A_STRANGER = WITHOUT_OVERRIDE if os.getuid() == 0 else []


def command(*arguments, status=0):
    """In this process, which is quick."""
    result = CliRunner().invoke(app, [*map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def saved(folder, name, content):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return str(folder / name)


def texts_in(location, column=None, **layout):
    return [
        e.text for e in read_comments(str(location), ReadOptions("text", column, Layout(**layout)))
    ]


def workbook(**sheets):
    book, stream = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(stream)
    return stream.getvalue()


def archive(members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as opened:
        for name, content in members.items():
            opened.writestr(name, content)
    return stream.getvalue()


def members_of(content):
    with zipfile.ZipFile(io.BytesIO(content)) as opened:
        return {name: opened.read(name) for name in opened.namelist()}
