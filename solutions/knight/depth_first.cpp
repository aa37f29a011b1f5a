// Wrong: searches with a stack, so it finds a path but not always a shortest one.
#include <iostream>
#include <stack>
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
    std::stack<int> pending;
    pending.push(start);
    while (!pending.empty()) {
        const int cell = pending.top();
        pending.pop();
        for (int move = 0; move < 8; ++move) {
            const int r = cell / n + DOWN[move], c = cell % n + RIGHT[move], next = r * n + c;
            if (r < 0 || r >= n || c < 0 || c >= n || board[next] == '+') continue;
            if (parent[next] >= 0) continue;
            parent[next] = cell;
            pending.push(next);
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
