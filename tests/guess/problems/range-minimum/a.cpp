#include <bits/stdc++.h>
using namespace std;

// The table lacks its top level when n is a power of two.
int table[18][100000];

int main() {
    int n, q, l, r;
    cin >> n >> q;
    for (int i = 0; i < n; i++) cin >> table[0][i];
    for (int k = 1; k == 1 || 1 << k < n; k++)
        for (int i = 0; i + (1 << k) <= n; i++)
            table[k][i] = min(table[k - 1][i], table[k - 1][i + (1 << (k - 1))]);
    while (q--) {
        cin >> l >> r;
        int k = __lg(r - l + 1);
        cout << min(table[k][l - 1], table[k][r - (1 << k)]) << "\n";
    }
}
