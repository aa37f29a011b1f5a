"""Reads every kind of problem into one `Problem`.

Each part imports only from those below it:

    templates, previews makes a workspace or a problem; a look at a spec that reads nothing else
    workspace           finds the problem or the solution that a name stands for
    formats             the table of formats
    the readers         native, icpc, polygon, cms, dmoj, hydro, bare and pasted
    package, unpacking  what all readers need of a folder, or of a zip
    pairing, samples    what a file's name says: input or answer, public or secret
    braces, ordering    generator lines; the order of groups
    examples            where the shipped problems are
"""
