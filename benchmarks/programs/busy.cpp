#include <cstdio>

int main() {
    unsigned long long state = 1, n, x, total = 0;
    for (int i = 0; i < 600000000; i++) state = (state ^ state >> 7) * 6364136223846793005ULL + 1;
    for (scanf("%llu", &n); n > 0 && scanf("%llu", &x) == 1; n--) total += x;
    printf("%llu\n", state ? total : 0);
}
