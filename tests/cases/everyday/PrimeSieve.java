import java.util.*;
import java.util.stream.*;

public class PrimeSieve {
    public static void main(String[] args) {
        int n = args.length > 0 ? Integer.parseInt(args[0]) : 50_000;
        BitSet prime = new BitSet(n + 1);
        prime.set(2, n + 1);
        for (int p = 2; (long) p * p <= n; p = prime.nextSetBit(p + 1)) for (int m = p * p; m <= n; m += p) prime.clear(m);
        int[] primes = prime.stream().toArray();
        System.out.println(prime.cardinality() + " primes, last " + primes[primes.length - 1] + ", index of 7919: " + Arrays.binarySearch(primes, 7919));
        Map<Integer, Long> gaps = IntStream.range(1, primes.length).map(i -> primes[i] - primes[i - 1]).boxed().collect(Collectors.groupingBy(g -> g, Collectors.counting()));
        System.out.println(gaps);
        System.out.println(Arrays.stream(primes).limit(10).boxed().gather(Gatherers.windowSliding(2)).filter(w -> w.get(1) - w.get(0) == 2).toList());
    }
}
