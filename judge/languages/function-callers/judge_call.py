"""Starts judge_caller.py, which is a module of its own so that a warm interpreter can hold it."""

import os
import sys

# The student's files lie here too, and their token.py or json.py is not the one that we mean.
OWN_FOLDER = os.path.dirname(os.path.realpath(__file__))
sys.path.sort(key=lambda folder: folder == OWN_FOLDER)

from judge_caller import Caller  # type: ignore[import-not-found]  # noqa: E402

Caller(sys.argv.pop()).load_and_call()
