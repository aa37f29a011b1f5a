// Wrong: cells that are shifted off the grid just vanish.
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

// The cells of the piece that are still on the grid after a shift.
Mask shifted(Mask piece, int down, int right) {
    Mask result = 0;
    for (int bit = 0; bit < n * n; ++bit) {
        const int r = bit / n + down, c = bit % n + right;
        if ((piece >> bit & 1) && 0 <= r && r < n && 0 <= c && c < n)
            result |= Mask{1} << (r * n + c);
    }
    return result;
}

std::vector<Mask> placements(Mask piece) {
    std::vector<Mask> result;
    for (int down = 1 - n; down < n; ++down)
        for (int right = 1 - n; right < n; ++right)
            result.push_back(shifted(piece, down, right));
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
