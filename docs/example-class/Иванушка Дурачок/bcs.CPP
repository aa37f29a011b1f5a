#include <cstdio>

int n, k, cells[11], at[11][64];

// the piece with its first cell on the first cell of `rest`, ubratn away from it
bool ubrat(int p, bool rest[]) {
    int first = 0;
    while (first < 512 && !rest[first]) first++;
    for (int i = 0; i < cells[p]; i++) {
        int c = first + at[p][i] - at[p][0];
        if (c >= 512 || !rest[c]) return false;
        rest[c] = false;
    }
    return true;
}

bool podhodit(int a, int b) {
    bool rest[512] = {};
    for (int i = 0; i < cells[0]; i++) rest[at[0][i]] = true;
    return cells[a] + cells[b] == cells[0] && ubrat(a, rest) && ubrat(b, rest);
}

int main() {
    freopen("bcs.in", "r", stdin);
    freopen("bcs.out", "w", stdout);
    scanf("%d %d", &n, &k);
    for (int p = 0; p <= k; p++)
        for (int r = 0; r < n; r++) {
            char row[16];
            scanf("%s", row);
            for (int c = 0; c < n; c++)
                if (row[c] == '#') at[p][cells[p]++] = r * 32 + c;
        }
    for (int a = 1; a <= k; a++)
        for (int b = a + 1; b <= k; b++)
            if (podhodit(a, b) || podhodit(b, a)) printf("%d %d\n", a, b);
}
