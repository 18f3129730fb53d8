#include <cstdio>

int main() {
    long long width, height, frames, disk;
    if (std::scanf("%lld %lld %lld %lld", &width, &height, &frames, &disk) != 4) return 1;
    long long frame = width * height;  // at most 10^18, but times frames it could overflow
    if (frames > disk / frame) std::puts("TOO BIG");
    else std::printf("%lld\n", disk - frame * frames);
}
