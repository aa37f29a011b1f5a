#include <bits/stdc++.h>
using namespace std;

// A city's cost is fixed when it is first reached.
int main() {
    int n, m, a, b, c;
    cin >> n >> m;
    vector<vector<pair<int, int>>> roads(n + 1);
    while (m--) {
        cin >> a >> b >> c;
        roads[a].push_back({b, c});
        roads[b].push_back({a, c});
    }
    vector<long long> cost(n + 1, -1);
    set<pair<long long, int>> open{{cost[1] = 0, 1}};
    while (!open.empty()) {
        int city = open.begin()->second;
        open.erase(open.begin());
        for (auto [next, price] : roads[city])
            if (cost[next] < 0) open.insert({cost[next] = cost[city] + price, next});
    }
    cout << cost[n] << "\n";
}
