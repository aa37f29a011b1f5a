#include <bits/stdc++.h>
using namespace std;

// The counts are not cleared between cases.
int main() {
    int t;
    cin >> t;
    map<int, int> seen;
    while (t--) {
        int n, k, a;
        long long pairs = 0;
        cin >> n >> k;
        while (n--) {
            cin >> a;
            pairs += seen[k - a];
            seen[a]++;
        }
        cout << pairs << "\n";
    }
}
