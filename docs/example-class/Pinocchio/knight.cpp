#include <cstdio>

char board[1000][1001];
int from[1000000], q[1000000];
int dr[] = {1, 2, 2, 1, -1, -2, -2, -1};
int dc[] = {2, 1, -1, -2, -2, -1, 1, 2};

int main() {
    int n, start = -1, goal = -1;
    scanf("%d", &n);
    for (int r = 0; r < n; r++) {
        scanf("%s", board[r]);
        for (int c = 0; c < n; c++) {
            from[r * n + c] = -1;
            if (board[r][c] == '*') (goal < 0 ? goal : start) = r * n + c;
        }
    }
    int tail = 0;
    q[tail++] = from[start] = start;
    while (tail > 0) {
        int v = q[--tail];
        for (int d = 0; d < 8; d++) {
            int r = v / n + dr[d], c = v % n + dc[d];
            if (r < 0 || r >= n || c < 0 || c >= n) continue;
            if (board[r][c] == '+') continue;
            if (from[r * n + c] >= 0) continue;
            from[r * n + c] = v;
            q[tail++] = r * n + c;
        }
    }
    if (from[goal] < 0) {
        puts("0");
        return 0;
    }
    int len = 1;
    for (int v = goal; v != start; v = from[v]) len++;
    printf("%d\n", len);
    for (int v = goal; len--; v = from[v]) printf("%d %d\n", v / n, v % n);
}
