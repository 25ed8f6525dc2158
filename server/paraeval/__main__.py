import sys

from paraeval.cli.main import program

sys.exit(program())
