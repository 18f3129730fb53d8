#include <stdio.h>

int main(void) {
    long long n, x, total = 0;
    for (scanf("%lld", &n); n > 0 && scanf("%lld", &x) == 1; n--) total += x;
    printf("%lld\n", total);
}
