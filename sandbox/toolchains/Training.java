import java.io.*;
import java.math.*;
import java.text.*;
import java.util.*;
import java.util.function.*;
import java.util.stream.*;

/** Uses what students' programs use, so that compiling and running it shows which classes to archive. */
public class Training {
    record Edge(int to, long weight) implements Comparable<Edge> {
        public int compareTo(Edge other) { return Long.compare(weight, other.weight); }
    }

    enum Colour { RED, BLACK }

    static class Node<T> {
        T value;
        final List<Node<T>> next = new ArrayList<>();
        @Override public String toString() { return "node " + value + next.size(); }
    }

    static void input() throws IOException {
        Scanner in = new Scanner(System.in);
        long total = in.nextInt() + in.nextLong() + (long) in.nextDouble() + in.next().length();
        while (in.hasNextInt() || in.hasNextLong() || in.hasNextLine()) total += in.nextLine().length();
        in.hasNext();
        in.close();
        new Scanner(new BufferedInputStream(new ByteArrayInputStream("1".getBytes()))).nextBigInteger();
        try (BufferedReader reader = new BufferedReader(new InputStreamReader(new ByteArrayInputStream("1 2\n3 4".getBytes())))) {
            StringTokenizer tokens = new StringTokenizer(reader.readLine());
            total += Integer.parseInt(tokens.nextToken()) + Long.parseLong(tokens.nextToken());
            total += reader.lines().map(String::trim).flatMap(line -> Arrays.stream(line.split("\\s+"))).count();
            new StreamTokenizer(reader).nextToken();
        }
        new DataInputStream(new ByteArrayInputStream(new byte[1])).readAllBytes();
        System.out.println(total + Double.parseDouble("1.5"));
    }

    static void output() {
        PrintWriter out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out)));
        out.printf("%d %s %.6f %5d %c%n", 1, "a", 2.5, 3L, 'c');
        out.println(String.format(Locale.US, "%.2f", 1e-3) + new DecimalFormat("0.00").format(1.5));
        out.println(new BigInteger("123456789012345678901").pow(3).mod(BigInteger.TEN).gcd(BigInteger.TWO));
        out.println(new BigDecimal("1.5").divide(BigDecimal.TEN, 5, RoundingMode.HALF_UP));
        out.println(String.join(",", "a b".replaceAll("[a-z]+", "x").toUpperCase().split(" ")) + "-".repeat(2));
        out.println(new StringBuilder("ab").append(1.5).reverse() + Arrays.deepToString(new int[1][1]));
        out.flush();
    }

    static void collections() {
        List<Integer> list = new ArrayList<>(List.of(3, 1, 2));
        Collections.shuffle(list, new Random(1));
        Collections.sort(list, Collections.reverseOrder());
        list.sort(Comparator.<Integer>comparingInt(x -> -x).thenComparing(Comparator.naturalOrder()).reversed());
        list.removeIf(x -> x > 5);
        int[] numbers = new Random().ints(100, 0, 50).toArray();
        Arrays.sort(numbers);
        Arrays.sort(new int[][] {{2}, {1}}, (a, b) -> a[0] - b[0]);
        for (Map<String, Integer> map : List.<Map<String, Integer>>of(new HashMap<>(), new TreeMap<>(), new LinkedHashMap<>())) {
            map.merge("a", 1, Integer::sum);
            map.computeIfAbsent("b", key -> numbers[0]);
            for (var entry : map.entrySet()) list.add(entry.getValue());
            map.forEach((key, value) -> list.add(value));
            System.out.println(map.keySet() + " " + map.values());
        }
        for (Collection<Integer> items : List.<Collection<Integer>>of(new HashSet<>(), new TreeSet<>(), new LinkedHashSet<>(),
                new ArrayDeque<>(), new LinkedList<>(), new Stack<>(), new PriorityQueue<>(Comparator.comparingLong(x -> x)))) {
            items.addAll(list);
            System.out.println(items + " " + items.stream().max(Integer::compare).orElse(0));
        }
        Edge edge = new Edge(1, 2);
        System.out.println(new HashSet<>(Set.of(edge)).contains(new Edge(1, 2)) + " " + edge + new BitSet() + new Node<Long>());
        switch (Colour.valueOf("RED")) {
            case RED -> System.out.println(Objects.hash(1, 2L, 'c', 1.5) + Math.floorMod(1, 2) + Math.hypot(3, 4));
            default -> throw new IllegalStateException();
        }
    }

    static void streams() {
        int[] numbers = Arrays.stream("1 2 3".split(" ")).mapToInt(Integer::parseInt).toArray();
        long[] longs = Stream.of("1", "2").mapToLong(Long::parseLong).sorted().toArray();
        List<Integer> list = IntStream.range(0, 5).map(i -> i * numbers[0]).filter(i -> i > 0).boxed().collect(Collectors.toList());
        System.out.println(list.stream().sorted().distinct().skip(1).limit(3).map(String::valueOf).collect(Collectors.joining(" ")));
        System.out.println(list.stream().collect(Collectors.groupingBy(x -> x % 2, Collectors.counting())));
        System.out.println(list.stream().collect(Collectors.toMap(Function.identity(), x -> x)) + "" + list.stream().toList());
        System.out.println(list.stream().mapToLong(Integer::longValue).sum() + list.stream().reduce(0, Integer::sum));
        System.out.println(Arrays.stream(longs).sum() + Arrays.stream(numbers).max().getAsInt() + Arrays.stream(numbers).sum());
        System.out.println(Arrays.stream(numbers).asLongStream().mapToDouble(x -> x).average().orElse(0));
        System.out.println(list.stream().anyMatch(x -> x > 1) && "ab".chars().allMatch(Character::isLetter));
        LongStream.rangeClosed(1, 2).mapToObj(Long::toString).collect(Collectors.toSet()).forEach(System.out::println);
        list.stream().filter(x -> x > 1).findFirst().ifPresent(System.out::println);
    }

    public static void main(String[] args) throws Exception {
        input();
        output();
        collections();
        Thread thread = new Thread(null, Training::streams, "deep", 1 << 26);
        thread.start();
        thread.join();
    }
}
