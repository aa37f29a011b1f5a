// Too slow: keeps no queue, and scans the whole board for each wave. A corridor has 400,000 waves.
#include <iostream>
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

    std::vector<int> parent(n * n, -1), wave(n * n, -1);
    wave[start] = 0;
    bool spread = true;
    for (int current = 0; spread; ++current) {
        spread = false;
        for (int cell = 0; cell < n * n; ++cell) {
            if (wave[cell] != current) continue;
            for (int move = 0; move < 8; ++move) {
                const int r = cell / n + DOWN[move], c = cell % n + RIGHT[move], next = r * n + c;
                if (r < 0 || r >= n || c < 0 || c >= n || board[next] == '+') continue;
                if (wave[next] >= 0) continue;
                wave[next] = current + 1;
                parent[next] = cell;
                spread = true;
            }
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
