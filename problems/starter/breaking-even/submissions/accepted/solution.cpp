#include <cstdio>

const int MAX_GAMES = 200000;
char results[MAX_GAMES + 1];
int times_seen[2 * MAX_GAMES + 1];

int main() {
    int n;
    if (std::scanf("%d %200000s", &n, results) != 2) return 1;

    int lead = n;  // shifted by n, so that it is never negative
    times_seen[lead] = 1;
    long long stretches = 0;
    for (int i = 0; i < n; i++) {
        lead += (results[i] == 'W') - (results[i] == 'L');
        stretches += times_seen[lead]++;
    }
    std::printf("%lld\n", stretches);
}
