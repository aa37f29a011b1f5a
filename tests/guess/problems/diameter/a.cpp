#include <bits/stdc++.h>
using namespace std;

// The path must pass through vertex 1.
vector<int> next_to[100001];

int depth(int v, int parent) {
    int deepest = 0;
    for (int u : next_to[v])
        if (u != parent) deepest = max(deepest, depth(u, v) + 1);
    return deepest;
}

int main() {
    int n, u, v;
    cin >> n;
    while (--n) {
        cin >> u >> v;
        next_to[u].push_back(v);
        next_to[v].push_back(u);
    }
    vector<int> arms{0};
    for (int child : next_to[1]) arms.push_back(depth(child, 1) + 1);
    sort(arms.rbegin(), arms.rend());
    cout << arms[0] + arms[1] << "\n";
}
