import java.util.*;
import java.util.function.LongSupplier;

public class Benchmark {
    static void time(String label, LongSupplier work) {
        long start = System.currentTimeMillis(), before = Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
        long result = work.getAsLong();
        System.err.printf("%s took %d ms, %d KB in use%n", label, System.currentTimeMillis() - start, before / 1024);
        System.out.println(label + " = " + result);
    }

    static long fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }

    public static void main(String[] args) {
        time("fib", () -> fib(22));
        time("concat", () -> { String s = ""; for (int i = 0; i < 2000; i++) s += i; return s.hashCode(); });
        time("boxes", () -> { Long sum = 0L; for (Integer i = 0; i < 50_000; i++) sum += i; return sum; });
        time("map", () -> { Map<Long, Long> m = new HashMap<>(); for (long i = 0; i < 20_000; i++) m.put(i * i % 9973, i); return m.hashCode(); });
    }
}
