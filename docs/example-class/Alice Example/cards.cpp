#include <cstdio>

int n, steps, cnt[100][100], pass[10000][100];

int spare(int p) {
    for (int v = 0; v < n; v++)
        if (cnt[p][v] > 1) return v;
    return -1;
}

int main() {
    scanf("%d", &n);
    for (int i = 0, v; i < n * n; i++) scanf("%d", &v), cnt[i / n][v - 1]++;
    // first give everybody one card of each value
    while (true) {
        int first = 0, card = -1;
        while (first < n && spare(first) < 0) first++;
        if (first == n) break;
        for (int i = 0; i < n; i++) {
            int p = (first + i) % n;
            if (spare(p) >= 0) card = spare(p);
            pass[steps][p] = card;
        }
        for (int p = 0; p < n; p++) cnt[p][pass[steps][p]]--, cnt[(p + 1) % n][pass[steps][p]]++;
        steps++;
    }
    // then send home the cards that are d seats away
    for (int d = 1; d < n; d++)
        for (int left = d; left > 0; left--, steps++)
            for (int p = 0; p < n; p++) pass[steps][p] = (p + left) % n;
    printf("%d\n", steps);
    for (int s = 0; s < steps; s++)
        for (int p = 0; p < n; p++) printf("%d%c", pass[s][p] + 1, p + 1 < n ? ' ' : '\n');
}
