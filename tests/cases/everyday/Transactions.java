import java.util.*;
import java.util.stream.*;

import static java.util.Comparator.*;
import static java.util.stream.Collectors.*;

public class Transactions {
    record Trader(String name, String city) {}
    record Tx(Trader trader, int year, int value) {}

    public static void main(String[] args) {
        Trader raoul = new Trader("Raoul", "Cambridge"), mario = new Trader("Mario", "Milan"), alan = new Trader("Alan", "Cambridge");
        List<Tx> txs = List.of(new Tx(alan, 2011, 300), new Tx(raoul, 2012, 1000), new Tx(raoul, 2011, 400), new Tx(mario, 2012, 710), new Tx(mario, 2012, 700));
        System.out.println(txs.stream().map(Tx::trader).distinct().sorted(comparing(Trader::city, reverseOrder()).thenComparing(Trader::name)).collect(toList()));
        Map<String, Map<Integer, Integer>> nested = txs.stream().collect(groupingBy(t -> t.trader().city(), groupingBy(Tx::year, summingInt(Tx::value))));
        System.out.println(nested);
        System.out.println(txs.stream().collect(partitioningBy(t -> t.value() > 500, mapping(t -> t.trader().name(), toSet()))));
        System.out.println(txs.stream().collect(groupingBy(Tx::trader, filtering(t -> t.year() == 2011, reducing(0, Tx::value, Integer::max)))));
        System.out.println(IntStream.rangeClosed(1, 20).boxed().flatMap(a -> IntStream.rangeClosed(a, 20).mapToObj(b -> new double[] {a, b, Math.hypot(a, b)}))
            .filter(t -> t[2] % 1 == 0).map(Arrays::toString).limit(3).collect(joining()));
        System.out.println(Stream.of(Optional.of(1), Optional.<Integer>empty()).flatMap(Optional::stream).<Integer>mapMulti((x, out) -> { out.accept(x); out.accept(-x); }).toList());
    }
}
