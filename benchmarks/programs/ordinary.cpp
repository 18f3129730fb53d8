#include <algorithm>
#include <cmath>
#include <iostream>
#include <map>
#include <queue>
#include <string>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    int n;
    cin >> n;
    vector<long long> values(n);
    for (auto &value : values) cin >> value;
    sort(values.begin(), values.end());
    map<long long, int> counts;
    for (auto value : values) counts[value]++;
    priority_queue<long long> heap;
    for (auto [value, count] : counts) heap.push(value * count);
    long long total = 0;
    for (; !heap.empty(); heap.pop()) total += heap.top();
    cout << to_string(total) << "\n";
}
