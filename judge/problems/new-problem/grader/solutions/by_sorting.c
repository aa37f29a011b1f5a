#include <stdlib.h>

#include "median.h"

static int compare(const void* left, const void* right) { return *(const int*)left - *(const int*)right; }

int median(int n, int a[]) {
    qsort(a, n, sizeof *a, compare);
    return a[n / 2];
}
