// Wrong: counts cells in 16 bits. That is plenty for an open board, but not for a corridor.
#include <cstdint>
#include <iostream>
#include <queue>
#include <string>
#include <vector>

const int DOWN[] = {1, 2, 2, 1, -1, -2, -2, -1};
const int RIGHT[] = {2, 1, -1, -2, -2, -1, 1, 2};

int main() {
    int n;
    std::cin >> n;
    std::string board, row;
    while (std::cin >> row) board += row;
    const int start = board.find('*'), goal = board.rfind('*');

    std::vector<std::uint16_t> length(n * n);
    std::vector<int> parent(n * n, -1);
    parent[start] = start;
    length[start] = 1;
    std::queue<int> queue;
    queue.push(start);
    for (; !queue.empty(); queue.pop()) {
        const int cell = queue.front();
        for (int move = 0; move < 8; ++move) {
            const int r = cell / n + DOWN[move], c = cell % n + RIGHT[move], next = r * n + c;
            if (r < 0 || r >= n || c < 0 || c >= n || board[next] == '+') continue;
            if (parent[next] >= 0) continue;
            parent[next] = cell;
            length[next] = length[cell] + 1;
            queue.push(next);
        }
    }

    std::cout << length[goal] << '\n';
    for (int left = length[goal], cell = goal; left > 0; --left, cell = parent[cell])
        std::cout << cell / n << ' ' << cell % n << '\n';
}
