// Too much memory: every cell keeps its own copy of the whole path that reached it.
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

    std::vector<std::vector<int>> path(n * n);
    path[start] = {start};
    std::queue<int> queue;
    queue.push(start);
    for (; !queue.empty(); queue.pop()) {
        const int cell = queue.front();
        for (int move = 0; move < 8; ++move) {
            const int r = cell / n + DOWN[move], c = cell % n + RIGHT[move], next = r * n + c;
            if (r < 0 || r >= n || c < 0 || c >= n || board[next] == '+') continue;
            if (!path[next].empty()) continue;
            path[next].reserve(path[cell].size() + 1);
            path[next] = path[cell];
            path[next].push_back(next);
            queue.push(next);
        }
    }

    std::cout << path[goal].size() << '\n';
    for (int cell : path[goal]) std::cout << cell / n << ' ' << cell % n << '\n';
}
