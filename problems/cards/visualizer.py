"""Draws the hands round the table: at the first illegal pass, or else at the end."""

import math
from dataclasses import dataclass

from checkers import Picture, Reader, Rejected, visualizer
from checkers.picture import BLUE, FAINT, GREY, INK, PAPER, RED, Point

SEATS = 8
"""Of a bigger table, this many neighbours are drawn."""
SLOTS = 8
"""Cards drawn in a hand. A bigger hand is drawn as piles of equal cards."""
CENTRE, RING = 240, 180

Hand = list[int]
"""Copies by value."""


@dataclass
class Story:
    caption: str
    moment: str
    culprit: int | None = None
    """The seat that passes a card it does not hold."""
    card: int = 0


@visualizer
def draw(inp: Reader, out: Reader, ans: Reader) -> Picture:
    n = inp.int()
    hands = [[0] * (n + 1) for _ in range(n)]
    for hand in hands:
        for card in inp.ints(n):
            hand[card] += 1
    story = replay(hands, out)
    waiting = not_ready(hands)

    seats, places, caption = list(range(n)), n, story.caption
    if n > SEATS:
        focus = story.culprit if story.culprit is not None else next(iter(waiting), 0)
        # One place is left for the players who are not drawn.
        seats, places = [(focus + i - 3) % n for i in range(SEATS - 1)], SEATS
        caption += f" ({len(seats)} of the {n} players are shown)"

    picture = Picture(480, 480, caption + ".")
    picture.circle(CENTRE, CENTRE, RING - 10, fill="#f3f4f6", stroke=FAINT, stroke_width=4)
    draw_middle(picture, story.moment, f"{n - len(waiting)} of {n} ready")
    for place, seat in enumerate(seats):
        card = story.card if seat == story.culprit else 0
        draw_hand(picture, at(place / places, RING), seat + 1, hands[seat], card)
    if n > SEATS:
        picture.text(*at(len(seats) / places, RING), f"… {n - len(seats)} more …", 16, fill=GREY)
    return picture


def replay(hands: list[Hand], out: Reader) -> Story:
    """Plays the legal steps on `hands`."""
    n = len(hands)
    try:
        steps = out.int(0, n * n - n)
    except Rejected:
        caption = f"The output does not start with a number of steps from 0 to {n * n - n}"
        return Story(caption, "as dealt")
    for step in range(1, steps + 1):
        try:
            passed = out.ints(n, 1, n)
        except Rejected:
            caption = f"The output is cut or names no possible card in step {step} of {steps}"
            return Story(caption, f"before step {step}")
        for seat, card in enumerate(passed):
            if not hands[seat][card]:
                caption = f"In step {step}, player {seat + 1} has no {card} to pass"
                return Story(caption, f"before step {step}", seat, card)
        arrives = passed[-1]
        for hand, leaves in zip(hands, passed, strict=True):
            hand[leaves] -= 1
            hand[arrives] += 1
            arrives = leaves

    moment = f"after {steps} step{'s' * (steps != 1)}"
    waiting = [str(seat + 1) for seat in not_ready(hands)]
    if not waiting:
        state = "everyone is ready" + ("" if out.at_end() else ", but extra output follows")
    elif len(waiting) > 5:
        state = f"{len(waiting)} players are not ready"
    else:
        # A stray card is missing from another hand, so nobody waits alone.
        state = f"players {', '.join(waiting[:-1])} and {waiting[-1]} are not ready"
    return Story(f"{moment.capitalize()}, {state}", moment)


def not_ready(hands: list[Hand]) -> list[int]:
    return [seat for seat, hand in enumerate(hands) if hand[seat + 1] != len(hands)]


def at(turn: float, radius: float) -> Point:
    """Anticlockwise from the top, so that the next player is on the right hand of each."""
    angle = math.tau * turn
    return CENTRE - radius * math.sin(angle), CENTRE - radius * math.cos(angle)


def draw_middle(picture: Picture, moment: str, score: str) -> None:
    picture.text(CENTRE, CENTRE - 11, moment, 16, font_weight="bold")
    picture.text(CENTRE, CENTRE + 13, score, 15, fill=GREY)
    for start in (0.05, 0.55):
        end = start + 0.4
        picture.line([at(start + i / 50, 88) for i in range(21)], stroke=GREY, stroke_width=2)
        head = [at(end - 0.02, 82), at(end, 88), at(end - 0.02, 94)]
        picture.line(head, stroke=GREY, stroke_width=2)


def draw_hand(picture: Picture, centre: Point, player: int, hand: Hand, missing: int) -> None:
    x, y = centre
    n = len(hand) - 1
    ready = hand[player] == n
    if n <= SLOTS:
        piles = [(card, 1) for card, copies in enumerate(hand) for _ in range(copies)]
    else:
        piles = [(card, copies) for card, copies in enumerate(hand) if copies]
        piles.sort(key=lambda pile: (pile[0] != player, -pile[1]))
    hidden = sum(copies for _, copies in piles[SLOTS - 1 :]) if len(piles) > SLOTS else 0
    shown = piles[: SLOTS - 1] if hidden else piles

    height = 80 if n <= 4 else 108
    top = y - height / 2
    frame: dict[str, object] = {"stroke": BLUE if ready else GREY, "stroke_width": 1.5}
    if missing:
        frame = {"stroke": RED, "stroke_width": 4}
    elif not ready:
        frame["stroke_dasharray"] = "5 3"
    picture.rect(x - 57, top, 114, height, rx=9, fill=PAPER, **frame)
    picture.text(x, top + 14, f"Player {player}", 14, font_weight="bold")
    status = f"✗ has no {missing}" if missing else "✓ ready" if ready else "not ready"
    colour = RED if missing else BLUE if ready else INK
    weight = "bold" if missing else "normal"
    picture.text(x, top + height - 13, status, 14, fill=colour, font_weight=weight)

    columns = min(4, len(shown) + bool(hidden))
    for slot, (card, copies) in enumerate([*shown, *[(0, hidden)] * bool(hidden)]):
        left, up = x - 13.5 * columns + 27 * (slot % 4) + 1, top + 26 + 29 * (slot // 4)
        if not card:
            picture.text(left + 12, up + 13, f"+{copies}", 11, fill=GREY)
            continue
        fill, ink = (BLUE, PAPER) if card == player else (PAPER, INK)
        picture.rect(left, up, 25, 27, rx=3, fill=fill, stroke=INK)
        if copies == 1:
            picture.text(left + 12.5, up + 13.5, card, 15 if card < 100 else 12, fill=ink)
        else:
            picture.text(left + 12.5, up + 9, card, 12, fill=ink)
            picture.text(left + 12.5, up + 21, f"×{copies}", 9, fill=ink)
