from veilroll.cli import app

app(prog_name="veilroll")
