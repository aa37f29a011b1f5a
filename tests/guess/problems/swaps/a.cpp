#include <bits/stdc++.h>
using namespace std;

// Every cycle is taken to have two items.
int main() {
    int n, p, misplaced = 0;
    cin >> n;
    for (int place = 1; place <= n; place++) {
        cin >> p;
        misplaced += p != place;
    }
    cout << (misplaced + 1) / 2 << "\n";
}
