// Pass duplicates until every hand holds each value once, then send the cards home, the
// farthest first. Each phase takes at most n(n - 1)/2 steps. Seats and values count from 0.
#include <cstdio>
#include <string>
#include <vector>

using Row = std::vector<int>;

struct Table {
    int n;
    std::vector<Row> copies;  // by seat, then value
    int steps = 0;
    std::string schedule;

    explicit Table(int players) : n(players), copies(players, Row(players)) {}

    void play(const Row& passed) {
        for (int seat = 0; seat < n; ++seat) {
            --copies[seat][passed[seat]];
            ++copies[(seat + 1) % n][passed[seat]];
            schedule += std::to_string(passed[seat] + 1);
            schedule += ' ';
        }
        schedule.back() = '\n';
        ++steps;
    }

    bool ready() const {
        for (int seat = 0; seat < n; ++seat)
            if (copies[seat][seat] != n) return false;
        return true;
    }

    // The lowest value held twice, or n if there is none.
    int duplicate(int seat) const {
        int value = 0;
        while (value < n && copies[seat][value] < 2) ++value;
        return value;
    }

    bool pass_duplicates() {
        int leader = 0;
        while (leader < n && duplicate(leader) == n) ++leader;
        if (leader == n) return false;

        Row passed(n);
        for (int offset = 0; offset < n; ++offset) {
            int seat = (leader + offset) % n;
            int value = duplicate(seat);
            // A hand with no duplicate stays whole by passing the value that it receives.
            passed[seat] = value < n ? value : passed[(seat + n - 1) % n];
        }
        play(passed);
        return true;
    }

    void send_home(int distance) {
        Row passed(n);
        for (; distance > 0; --distance) {
            for (int seat = 0; seat < n; ++seat) passed[seat] = (seat + distance) % n;
            play(passed);
        }
    }
};

int main() {
    int n;
    std::scanf("%d", &n);
    Table table(n);
    for (Row& hand : table.copies)
        for (int dealt = 0; dealt < n; ++dealt) {
            int card;
            std::scanf("%d", &card);
            ++hand[card - 1];
        }

    if (!table.ready()) {
        while (table.pass_duplicates()) {}
        for (int distance = n - 1; distance > 0; --distance) table.send_home(distance);
    }
    std::printf("%d\n%s", table.steps, table.schedule.c_str());
}
