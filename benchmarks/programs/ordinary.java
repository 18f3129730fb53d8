import java.io.*;
import java.util.*;
import java.util.stream.*;

public class Main {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        int n = Integer.parseInt(in.readLine().trim());
        List<Long> values = Arrays.stream(in.readLine().split(" ")).limit(n).map(Long::valueOf).collect(Collectors.toList());
        Map<Long, Integer> counts = new TreeMap<>();
        for (long value : values) counts.merge(value, 1, Integer::sum);
        PriorityQueue<long[]> heap = new PriorityQueue<>((a, b) -> Long.compare(a[0], b[0]));
        counts.forEach((value, count) -> heap.add(new long[] {value, count}));
        System.out.println("" + heap.stream().mapToLong(pair -> pair[0] * pair[1]).sum());
    }
}
