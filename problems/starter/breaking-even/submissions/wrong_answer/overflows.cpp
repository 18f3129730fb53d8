#include <cstdio>

char s[200001];
unsigned seen[400001];

int main() {
    int n;
    if (std::scanf("%d %200000s", &n, s) != 2) return 1;
    int sum = 200000;
    unsigned answer = 0;
    for (int i = 0; i < n; i++) {
        seen[sum]++;
        if (s[i] == 'W') sum++;
        if (s[i] == 'L') sum--;
        answer += seen[sum];
    }
    std::printf("%u\n", answer);
}
