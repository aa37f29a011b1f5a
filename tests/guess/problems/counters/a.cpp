#include <bits/stdc++.h>
using namespace std;

// A counter can never go down.
int main() {
    int n, q, kind, a, b;
    cin >> n >> q;
    vector<int> counters(n + 1);
    while (q--) {
        cin >> kind >> a >> b;
        if (kind == 1) counters[a] = max(counters[a], b);
        else cout << *max_element(&counters[a], &counters[b] + 1) << "\n";
    }
}
