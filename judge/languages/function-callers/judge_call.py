"""Starts judge_caller.py, which is a module of its own so that a warm interpreter can hold it."""

import os
import sys

# The student's files lie here too, and their token.py or json.py is not the one that we mean.
OWN_FOLDER = os.path.dirname(os.path.realpath(__file__))
sys.path.sort(key=lambda folder: folder == OWN_FOLDER)

import judge_caller  # type: ignore[import-not-found]  # noqa: E402

if __name__ == "__main__":  # an exported package imports this file, and makes the call itself
    judge_caller.Caller(sys.argv.pop()).load_and_call()
