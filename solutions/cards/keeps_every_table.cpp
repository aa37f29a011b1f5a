// Wrong: keeps the whole table as it stands after every step. 9,900 tables of 100 by 100
// counters take 378 MiB.
#include <cstdio>
#include <vector>

using Table = std::vector<std::vector<int>>;

int n, steps;
std::vector<Table> tables;
int schedule[100 * 100][100];

void play() {
    tables.push_back(tables.back());
    for (int seat = 0; seat < n; ++seat) {
        --tables.back()[seat][schedule[steps][seat]];
        ++tables.back()[(seat + 1) % n][schedule[steps][seat]];
    }
    ++steps;
}

int duplicate(int seat) {
    for (int value = 0; value < n; ++value)
        if (tables.back()[seat][value] > 1) return value;
    return -1;
}

bool pass_duplicates() {
    int card = -1;
    for (int seat = n - 1; seat >= 0 && card < 0; --seat) card = duplicate(seat);
    if (card < 0) return false;
    for (int seat = 0; seat < n; ++seat) {
        if (duplicate(seat) >= 0) card = duplicate(seat);
        schedule[steps][seat] = card;
    }
    play();
    return true;
}

int main() {
    std::scanf("%d", &n);
    tables.emplace_back(n, std::vector<int>(n));
    for (int seat = 0; seat < n; ++seat)
        for (int dealt = 0; dealt < n; ++dealt) {
            int card;
            std::scanf("%d", &card);
            ++tables.back()[seat][card - 1];
        }

    while (pass_duplicates()) {}
    for (int distance = 1; distance < n; ++distance)
        for (int remaining = distance; remaining > 0; --remaining) {
            for (int seat = 0; seat < n; ++seat) schedule[steps][seat] = (seat + remaining) % n;
            play();
        }

    std::printf("%d\n", steps);
    for (int step = 0; step < steps; ++step)
        for (int seat = 0; seat < n; ++seat)
            std::printf("%d%c", schedule[step][seat] + 1, seat + 1 < n ? ' ' : '\n');
}
