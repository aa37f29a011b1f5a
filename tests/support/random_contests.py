"""Seeded random contests, and their standings by brute force. It shares no code with the judge."""

import random
from fractions import Fraction
from typing import NamedTuple

GROUPS = {"small": 30, "medium": 20, "large": 50}
FREEZE_MS, END_MS = 240_000, 360_000


class Sent(NamedTuple):
    id: int
    team: int
    problem: int
    ms: int
    verdict: str | None
    shares: tuple
    """Of each group's points."""
    ruling: tuple | None = None
    """The jury's verdict and points."""

    @property
    def parts(self):
        pairs = zip(GROUPS.items(), self.shares, strict=True)
        return {name: float(points * share) for (name, points), share in pairs if share}


def draw_submissions(seed, teams, problems):
    """Times are few, so that ties and the edges of minutes and of the freeze come up often."""
    chance, drawn = random.Random(seed), []
    times = [minute * 60_000 + ms for minute in range(7) for ms in (0, 1, 30_000, 59_999)]
    for id in range(1, chance.randint(0, 4 * teams * problems) + 1):
        verdict = chance.choice(["AC", "AC", "WA", "WA", "PA", "TLE", "RE", "CE", "JE", None])
        shares = [chance.choice([0, 0, Fraction(1, 2), 1]) for _ in GROUPS]
        shares[chance.randrange(3)] = 0
        shares = {"AC": [1] * 3, "CE": [0] * 3}.get(verdict, shares)
        team, problem = chance.randrange(teams), chance.randrange(problems)
        ruling = chance.choice([None] * 12 + [("AC", 100), ("WA", 0), ("PA", 45)])
        drawn.append(Sent(id, team, problem, chance.choice(times), verdict, tuple(shares), ruling))
    return drawn


def brute_force(
    submissions, teams, problems, scoring, is_frozen, penalty=20, guests=(), withdrawn=()
):
    """Returns for each team its rank, total, penalty, and for each problem
    (score, pending, is it the first solve). What is sent after the end is practice."""
    rulings = {one.id: one.ruling for one in submissions if one.ruling}
    judged = {
        one.id: sum(one.parts.values()) for one in submissions if one.verdict not in (None, "JE")
    }
    submissions = [
        one._replace(verdict=one.ruling[0]) if one.ruling else one
        for one in submissions
        if one.ms < END_MS and one.problem not in withdrawn
    ]

    def points(one):
        return rulings[one.id][1] if one.ruling else judged[one.id]

    def is_known(one):
        return one.verdict not in (None, "JE") and not (is_frozen and one.ms >= FREEZE_MS)

    def is_before(one, other):
        return (one.ms, one.id) < (other.ms, other.id)

    def score(known):
        if scoring == "icpc":
            return int(any(one.verdict == "AC" for one in known))
        best = max(map(points, known), default=0)
        if scoring == "points":
            return best
        intact = [one for one in known if one.id in judged and points(one) >= judged[one.id]]
        parts = (max((one.parts.get(name, 0) for one in intact), default=0) for name in GROUPS)
        return max(best, sum(parts))

    def own(team, problem):
        return [one for one in submissions if (one.team, one.problem) == (team, problem)]

    def solving(team, problem):
        known = list(filter(is_known, own(team, problem)))
        full = 1 if scoring == "icpc" else 100
        enough = [a for a in known if score([b for b in known if not is_before(a, b)]) == full]
        return min(enough, key=lambda one: (one.ms, one.id), default=None)

    def pending(team, problem):
        last = solving(team, problem) if scoring == "icpc" else None
        waiting = [one for one in own(team, problem) if not is_known(one)]
        return [one for one in waiting if not last or is_before(one, last)]

    ranked = [team for team in range(teams) if team not in guests]

    def is_first(team, problem):
        if team in guests or not (mine := solving(team, problem)):
            return False
        rivals = [one for t in ranked for one in (solving(t, problem), *pending(t, problem))]
        return not any(one and one.ms < mine.ms for one in rivals)

    def sum_up(team):
        total = sum(score(list(filter(is_known, own(team, p)))) for p in range(problems))
        solves = [one for p in range(problems) if (one := solving(team, p))]
        if scoring != "icpc":
            return total, 0, 0
        minutes = 0
        for solve in solves:
            earlier = [one for one in own(team, solve.problem) if is_before(one, solve)]
            costly = [one for one in earlier if is_known(one) and one.verdict != "CE"]
            minutes += solve.ms // 60_000 + penalty * len(costly)
        return total, minutes, max((one.ms // 60_000 for one in solves), default=0)

    sums, standings = [sum_up(team) for team in range(teams)], []
    for team, (total, minutes, last) in enumerate(sums):
        rivals = [sums[other] for other in ranked]
        better = [s for s in rivals if s[0] > total or (s[0] == total and s[1:] < (minutes, last))]
        cells = [
            (score(list(filter(is_known, own(team, p)))), len(pending(team, p)), is_first(team, p))
            for p in range(problems)
        ]
        standings.append((None if team in guests else 1 + len(better), total, minutes, cells))
    return standings
