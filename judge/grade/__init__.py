"""Grades a class. The work goes through these, and each imports only from those before it:

- `unpacking/` lists every file that was handed in;
- `systems/` knows each learning system's downloads and gradebooks;
- `intake/` works out who sent what for which problem;
- `roster/` joins those people with the class list, and fills in their marks;
- `review/` finds what the teacher should look at;
- `ranking` turns judged attempts into marks, by the teacher's `rules`;
- `feature` does it all, and returns a `gradebook`.
"""
