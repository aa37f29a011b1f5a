// Wrong: always continues from the cell nearest the goal, however many moves it took to get there.
#include <iostream>
#include <set>
#include <string>
#include <utility>
#include <vector>

const int DOWN[] = {1, 2, 2, 1, -1, -2, -2, -1};
const int RIGHT[] = {2, 1, -1, -2, -2, -1, 1, 2};

int main() {
    int n;
    std::cin >> n;
    std::string board, row;
    while (std::cin >> row) board += row;
    const int start = board.find('*'), goal = board.rfind('*');

    auto gap = [&](int cell) {
        const int down = cell / n - goal / n, right = cell % n - goal % n;
        return down * down + right * right;
    };
    std::vector<int> parent(n * n, -1);
    parent[start] = start;
    std::set<std::pair<int, int>> open = {{gap(start), start}};
    while (!open.empty() && open.begin()->second != goal) {
        const int cell = open.begin()->second;
        open.erase(open.begin());
        for (int move = 0; move < 8; ++move) {
            const int r = cell / n + DOWN[move], c = cell % n + RIGHT[move], next = r * n + c;
            if (r < 0 || r >= n || c < 0 || c >= n || board[next] == '+') continue;
            if (parent[next] >= 0) continue;
            parent[next] = cell;
            open.insert({gap(next), next});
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
