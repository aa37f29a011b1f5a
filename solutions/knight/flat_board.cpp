// Wrong: checks only the flat index, so a jump off one side comes back on the other.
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

    std::vector<int> parent(n * n, -1);
    parent[start] = start;
    std::queue<int> queue;
    queue.push(start);
    for (; !queue.empty(); queue.pop()) {
        const int cell = queue.front();
        for (int move = 0; move < 8; ++move) {
            const int next = cell + DOWN[move] * n + RIGHT[move];
            if (next < 0 || next >= n * n || board[next] == '+' || parent[next] >= 0) continue;
            parent[next] = cell;
            queue.push(next);
        }
    }

    std::vector<int> path;
    if (parent[goal] >= 0) {
        for (int cell = goal; cell != start; cell = parent[cell]) path.push_back(cell);
        path.push_back(start);
    }
    std::cout << path.size() << '\n';
    for (int cell : path) std::cout << cell / n << ' ' << cell % n << '\n';
}
