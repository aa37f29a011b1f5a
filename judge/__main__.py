import sys

from judge.cli import command

sys.exit(command())
