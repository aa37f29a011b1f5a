"""`judge infer`."""

import sys

from judge.cli.context import Context
from judge.guess.feature import InferRequest, infer_format


def main(context: Context) -> int:
    request = context.build_request(InferRequest)
    inferred = context.perform(infer_format, request)
    if not request.out:
        sys.stdout.write(inferred.source)
    for message, lines in inferred.objections:
        context.progress.warn(message)
        context.errors.print_block("", lines)
    if request.out:
        context.screen.print_block("guess", [f"from {inferred.origin}", *inferred.summary])
        context.screen.print_line(f"Wrote {request.out}")
    return 0
