import java.util.*;

public class Main {
    public static void main(String[] args) {
        Map<Integer, Integer> seen = new HashMap<>();
        for (int i = 0; i < 60_000_000; i++) seen.merge(i * 31 % 100_003, 1, Integer::sum);
        Scanner in = new Scanner(System.in);
        long total = 0;
        for (int n = in.nextInt(); n > 0; n--) total += in.nextLong();
        System.out.println(seen.isEmpty() ? 0 : total);
    }
}
