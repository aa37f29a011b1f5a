// Finds every cell's distance from the first *, then walks downhill from the second.
#include <iostream>
#include <queue>
#include <string>
#include <vector>

struct Cell {
    int row, column;
};

const int UNREACHED = -1;

// Calls `visit` on each cell where the knight may land from `from`.
template <class Visit>
void for_each_move(const std::vector<std::string>& board, Cell from, Visit visit) {
    static const Cell moves[] = {{-2, -1}, {-2, 1}, {-1, -2}, {-1, 2},
                                 {1, -2},  {1, 2},  {2, -1},  {2, 1}};
    const int n = board.size();
    for (Cell move : moves) {
        const int row = from.row + move.row, column = from.column + move.column;
        if (row >= 0 && row < n && column >= 0 && column < n && board[row][column] != '+')
            visit(Cell{row, column});
    }
}

int main() {
    std::ios::sync_with_stdio(false);
    int n;
    std::cin >> n;
    std::vector<std::string> board(n);
    std::vector<Cell> ends;
    for (int row = 0; row < n; ++row) {
        std::cin >> board[row];
        for (int column = 0; column < n; ++column)
            if (board[row][column] == '*') ends.push_back({row, column});
    }

    std::vector<int> table(n * n, UNREACHED);
    auto distance = [&](Cell cell) -> int& { return table[cell.row * n + cell.column]; };
    std::queue<Cell> queue;
    distance(ends.front()) = 0;
    for (queue.push(ends.front()); !queue.empty(); queue.pop()) {
        const Cell cell = queue.front();
        for_each_move(board, cell, [&](Cell next) {
            if (distance(next) != UNREACHED) return;
            distance(next) = distance(cell) + 1;
            queue.push(next);
        });
    }

    Cell cell = ends.back();
    std::cout << distance(cell) + 1 << '\n';  // 0 when it is unreached
    for (int left = distance(cell); left >= 0; --left) {
        std::cout << cell.row << ' ' << cell.column << '\n';
        for_each_move(board, cell, [&](Cell next) {
            if (distance(next) == left - 1) cell = next;
        });
    }
}
