#include <cstdio>

int n, steps, has[100][100], pass[10000][100];

int twice(int p) {
    for (int v = 0; v < n; v++)
        if (has[p][v] > 1) return v;
    return -1;
}

int main() {
    scanf("%d", &n);
    for (int i = 0, v; i < n * n; i++) scanf("%d", &v), has[i / n][v - 1]++;
    while (true) {
        int first = 0, card = -1;
        while (first < n && twice(first) < 0) first++;
        if (first == n) break;
        for (int i = 0; i < n; i++) {
            int p = (first + i) % n;
            if (twice(p) >= 0) card = twice(p);
            pass[steps][p] = card;
        }
        for (int p = 0; p < n; p++) has[p][pass[steps][p]]--, has[(p + 1) % n][pass[steps][p]]++;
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
