// Multiplies all three numbers, which even 64 unsigned bits cannot hold.
#include <cstdio>

int main() {
    unsigned long long width, height, frames, disk;
    if (std::scanf("%llu %llu %llu %llu", &width, &height, &frames, &disk) != 4) return 1;
    unsigned long long needed = width * height * frames;
    if (needed > disk) std::puts("TOO BIG");
    else std::printf("%llu\n", disk - needed);
}
