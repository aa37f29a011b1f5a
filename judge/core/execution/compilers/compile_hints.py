"""Advice that a beginner can act on, for compile errors that come from a textbook or an IDE."""

import re

from judge.model import Program

_HINTS = {
    r"conio\.h": "conio.h exists only on Windows: remove it, and the calls of getch and clrscr",
    r"windows\.h|stdafx\.h|pch\.h": (
        "windows.h, stdafx.h and pch.h belong to Windows and Visual Studio: remove that #include"
    ),
    r"\b(scanf|printf|sscanf|fscanf|sprintf|gets|strcpy|strcat|fopen)_s\b": (
        "scanf_s and its like exist only in Visual Studio: call scanf, without the _s and without "
        "the buffer's size, and put #define _CRT_SECURE_NO_WARNINGS on the first line"
    ),
    r"main.{1,3} must return": "main must return int: write int main() in place of void main()",
}
_SECOND_MAIN = r"(multiple definition|redefinition) of .{1,5}main|duplicate symbol .{1,2}main"


def explain_compile_error(program: Program, log: str) -> str:
    if program.submitted and re.search(_SECOND_MAIN, log):
        return "the problem's grader has the main function: remove yours"
    return "; ".join(hint for pattern, hint in _HINTS.items() if re.search(pattern, log))
