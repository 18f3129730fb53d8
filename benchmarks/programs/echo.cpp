#include <cstdio>

int main() {
    for (long long x; scanf("%lld", &x) == 1;) printf("%lld\n", x);
}
