// Wrong: shifts the whole bitmask, so a cell that leaves one row enters the next.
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

std::vector<Mask> placements(Mask piece) {
    while (piece % 2 == 0) piece /= 2;
    std::vector<Mask> result{piece};
    while (piece >> (n * n - 1) == 0) result.push_back(piece *= 2);
    return result;
}

bool rebuilds(Mask figure, const std::vector<Mask>& first, const std::vector<Mask>& second) {
    for (Mask a : first)
        for (Mask b : second)
            if ((a & b) == 0 && (a | b) == figure) return true;
    return false;
}

int main() {
    std::freopen("bcs.in", "r", stdin);
    std::freopen("bcs.out", "w", stdout);
    std::scanf("%d %d", &n, &k);
    const Mask figure = read_grid();
    std::vector<std::vector<Mask>> pieces(k);
    for (auto& piece : pieces) piece = placements(read_grid());

    for (int i = 0; i < k; ++i)
        for (int j = i + 1; j < k; ++j)
            if (rebuilds(figure, pieces[i], pieces[j])) {
                std::printf("%d %d\n", i + 1, j + 1);
                return 0;
            }
}
