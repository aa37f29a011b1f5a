"""A problem for stress tests and audits: print the largest of n numbers. In C, to be quick."""

from support import needs

GENERATORS = """
    from judge.generators import between, generator, size
    @generator
    def values(rng, n=size(1, 40), top=between(1, 1000)):
        yield n
        yield rng.ints(n, 1, top)
"""
OUTSIDE_GENERATOR = """
    #include <stdio.h>
    #include <stdlib.h>
    int main(int count, char **args) {
        int n = atoi(args[1]);
        srand(atoi(args[2]));
        printf("%d\\n", n);
        while (n--) printf("%d%c", 1 + rand() % 1000, n ? ' ' : '\\n');
    }
"""
VALIDATOR = """
    from checkers import validator
    @validator
    def validate(inp):
        n = inp.line().int(1, 40, "n")
        inp.line().ints(n, 1, 1000, "a")
"""
SPEC = """
    validator: validator.py
    tests:
      - data/*.in
    stress: [generators.py values]
    solutions:
      right.c: main
"""


def solution(fault=""):
    """`fault` runs for each number `a`, the `i`th of `n`, before it is counted."""
    return f"""
        #include <stdio.h>
        #include <stdlib.h>
        int main(void) {{
            int n, a, best = 0;
            scanf("%d", &n);
            for (int i = 0; i < n; i++) {{
                scanf("%d", &a);
                {fault}
                if (a > best) best = a;
            }}
            printf("%d\\n", best);
        }}
    """


FORGETS_THE_THIRD = solution("if (i == 2) continue;")


def write(project, spec=SPEC, solutions=None, files=None):
    needs.language("c")
    own = {
        "problem.yaml": spec,
        "generators.py": GENERATORS,
        "gen.c": OUTSIDE_GENERATOR,
        "validator.py": VALIDATOR,
        "data/1.in": "1\n1\n",
        "data/2.in": "40\n" + "7 " * 39 + "1000\n",
    }
    project.write({f"problems/max/{name}": text for name, text in (own | (files or {})).items()})
    sources = {"right.c": solution(), **(solutions or {})}
    project.write({f"solutions/max/{name}": text for name, text in sources.items()})
