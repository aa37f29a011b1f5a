"""Grades a class. `feature` takes the work through these steps, and returns a `gradebook`:

- `unpacking/` lists every file that was handed in;
- `systems/` knows each learning system's downloads and gradebooks;
- `intake/` works out who sent what for which problem;
- `roster/` joins those people with the class list, and fills in their marks;
- `ranking` turns judged attempts into marks, by the teacher's `rules`;
- `review/` finds what the teacher should look at.
"""
