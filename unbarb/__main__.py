from unbarb.cli import app

app(prog_name="unbarb")
