#include <algorithm>

#include "median.h"

int median(int n, int a[]) {
    std::nth_element(a, a + n / 2, a + n);
    return a[n / 2];
}
