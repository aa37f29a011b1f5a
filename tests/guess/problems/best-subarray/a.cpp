#include <bits/stdc++.h>
using namespace std;

// The empty subarray counts too.
int main() {
    int n;
    cin >> n;
    long long best = 0, here = 0, a;
    while (n--) {
        cin >> a;
        here = max(here + a, a);
        best = max(best, here);
    }
    cout << best << "\n";
}
