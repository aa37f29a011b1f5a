#include <bits/stdc++.h>
using namespace std;

// The fill never goes up.
int n, m;
string cells[1000];

void fill_room(int row, int column) {
    if (row >= n || column < 0 || column >= m || cells[row][column] == '#') return;
    cells[row][column] = '#';
    fill_room(row + 1, column);
    fill_room(row, column + 1);
    fill_room(row, column - 1);
}

int main() {
    cin >> n >> m;
    for (int row = 0; row < n; row++) cin >> cells[row];
    int rooms = 0;
    for (int row = 0; row < n; row++)
        for (int column = 0; column < m; column++)
            if (cells[row][column] == '.') rooms++, fill_room(row, column);
    cout << rooms << "\n";
}
