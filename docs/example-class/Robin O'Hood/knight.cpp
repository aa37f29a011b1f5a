#include <cstdio>

char s[1004][1005];
int dist[1004][1004], qx[1000000], qy[1000000];
int dx[] = {-2, -2, -1, -1, 1, 1, 2, 2}, dy[] = {-1, 1, -2, 2, -2, 2, -1, 2};

int main() {
    int n, x = 0, y = 0, t = 1;
    scanf("%d", &n);
    // two empty rows and columns on each side, so no bounds checks
    for (int i = 2; i < n + 2; i++) {
        scanf("%s", s[i] + 2);
        for (int j = 2; j < n + 2; j++)
            if (s[i][j] == '*') qx[0] = x, qy[0] = y, x = i, y = j;
    }
    dist[qx[0]][qy[0]] = 1;
    for (int h = 0; h < t; h++)
        for (int k = 0; k < 8; k++) {
            int a = qx[h] + dx[k], b = qy[h] + dy[k];
            if (s[a][b] && s[a][b] != '+' && !dist[a][b]) {
                dist[a][b] = dist[qx[h]][qy[h]] + 1;
                qx[t] = a, qy[t++] = b;
            }
        }
    printf("%d\n", dist[x][y]);
    for (int d = dist[x][y]; d > 0; d--) {
        printf("%d %d\n", x - 2, y - 2);
        int k = 0;
        while (k < 7 && dist[x + dx[k]][y + dy[k]] != d - 1) k++;
        x += dx[k], y += dy[k];
    }
}
