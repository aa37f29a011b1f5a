#include <iostream>
#include <vector>

#include "median.h"

int main() {
    int n;
    std::cin >> n;
    std::vector<int> a(n);
    for (int& value : a) std::cin >> value;
    std::cout << median(n, a.data()) << "\n";
}
