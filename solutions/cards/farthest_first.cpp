// Wrong: everyone passes the card that is farthest from home. That does well on a fair deal,
// but a ready player must give up a good card, and such cards can chase each other for ever.
#include <cstdio>

int n, steps;
int copies[100][100];
int schedule[100 * 100][100];

bool ready() {
    for (int seat = 0; seat < n; ++seat)
        if (copies[seat][seat] != n) return false;
    return true;
}

int farthest(int seat) {
    int distance = n - 1;
    while (copies[seat][(seat + distance) % n] == 0) --distance;
    return (seat + distance) % n;
}

int main() {
    std::scanf("%d", &n);
    for (int seat = 0; seat < n; ++seat)
        for (int dealt = 0; dealt < n; ++dealt) {
            int card;
            std::scanf("%d", &card);
            ++copies[seat][card - 1];
        }

    while (!ready() && steps < n * n - n) {
        int* passed = schedule[steps++];
        for (int seat = 0; seat < n; ++seat) passed[seat] = farthest(seat);
        for (int seat = 0; seat < n; ++seat) {
            --copies[seat][passed[seat]];
            ++copies[(seat + 1) % n][passed[seat]];
        }
    }

    std::printf("%d\n", steps);
    for (int step = 0; step < steps; ++step)
        for (int seat = 0; seat < n; ++seat)
            std::printf("%d%c", schedule[step][seat] + 1, seat + 1 < n ? ' ' : '\n');
}
