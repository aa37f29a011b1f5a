// Too slow: tries every way to split the figure's cells in two, and there are up to 2^64.
#include <cstdint>
#include <cstdio>
#include <vector>

using Mask = std::uint64_t;  // bit r * n + c is the cell in row r, column c

int n, k;

Mask read_grid() {
    Mask grid = 0;
    for (int bit = 0; bit < n * n; ++bit) {
        char cell;
        std::scanf(" %c", &cell);
        if (cell == '#') grid |= Mask{1} << bit;
    }
    return grid;
}

// Whether one is a shift of the other: the same bits, and all moved by as many columns.
bool alike(Mask a, Mask b) {
    const int from = __builtin_ctzll(a), to = __builtin_ctzll(b);
    if (a >> from != b >> to) return false;
    for (; a != 0; a &= a - 1) {
        const int column = __builtin_ctzll(a) % n + to % n - from % n;
        if (column < 0 || column >= n) return false;
    }
    return true;
}

int main() {
    std::freopen("bcs.in", "r", stdin);
    std::freopen("bcs.out", "w", stdout);
    std::scanf("%d %d", &n, &k);
    const Mask figure = read_grid();
    std::vector<Mask> pieces(k);
    for (Mask& piece : pieces) piece = read_grid();

    int first = 0, second = 0;
    for (Mask part = (figure - 1) & figure; part != 0; part = (part - 1) & figure)
        for (int i = 0; i < k; ++i) {
            if (!alike(pieces[i], part)) continue;
            for (int j = i + 1; j < k; ++j)
                if (alike(pieces[j], figure ^ part)) {
                    first = i + 1;
                    second = j + 1;
                }
        }
    std::printf("%d %d\n", first, second);
}
