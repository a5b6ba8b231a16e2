from gapfill.cli import main

main(prog_name="gapfill")
