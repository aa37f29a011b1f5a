// Wrong: the schedule has room for the n(n - 1)/2 steps of one phase, not for both.
// at() throws on step 5,001, which takes at least 72 players.
#include <array>
#include <cstdio>

int n, steps;
int copies[100][100];
std::array<int[100], 5000> schedule;

void play() {
    for (int seat = 0; seat < n; ++seat) {
        --copies[seat][schedule[steps][seat]];
        ++copies[(seat + 1) % n][schedule[steps][seat]];
    }
    ++steps;
}

int duplicate(int seat) {
    for (int value = 0; value < n; ++value)
        if (copies[seat][value] > 1) return value;
    return -1;
}

bool pass_duplicates() {
    int card = -1;
    for (int seat = n - 1; seat >= 0 && card < 0; --seat) card = duplicate(seat);
    if (card < 0) return false;
    for (int seat = 0; seat < n; ++seat) {
        if (duplicate(seat) >= 0) card = duplicate(seat);
        schedule.at(steps)[seat] = card;
    }
    play();
    return true;
}

int main() {
    std::scanf("%d", &n);
    for (int seat = 0; seat < n; ++seat)
        for (int dealt = 0; dealt < n; ++dealt) {
            int card;
            std::scanf("%d", &card);
            ++copies[seat][card - 1];
        }

    while (pass_duplicates()) {}
    for (int distance = 1; distance < n; ++distance)
        for (int remaining = distance; remaining > 0; --remaining) {
            for (int seat = 0; seat < n; ++seat) schedule.at(steps)[seat] = (seat + remaining) % n;
            play();
        }

    std::printf("%d\n", steps);
    for (int step = 0; step < steps; ++step)
        for (int seat = 0; seat < n; ++seat)
            std::printf("%d%c", schedule[step][seat] + 1, seat + 1 < n ? ' ' : '\n');
}
