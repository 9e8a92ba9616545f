import java.util.*;

public class NumberPuzzles {
    static String roman(int n) {
        TreeMap<Integer, String> t = new TreeMap<>(Map.of(1000, "M", 900, "CM", 500, "D", 400, "CD", 100, "C", 90, "XC", 50, "L", 40, "XL", 10, "X", 9, "IX"));
        t.putAll(Map.ofEntries(Map.entry(5, "V"), Map.entry(4, "IV"), Map.entry(1, "I")));
        var e = t.floorEntry(n);
        return e == null ? "" : e.getValue() + roman(n - e.getKey());
    }

    static void hanoi(int n, char a, char b, char c, List<String> moves) {
        if (n == 0) return;
        hanoi(n - 1, a, c, b, moves);
        moves.add("" + a + c);
        hanoi(n - 1, b, a, c, moves);
    }

    public static void main(String[] args) {
        for (int i = 1; i <= 15; i++) System.out.print((i % 15 == 0 ? "FizzBuzz" : i % 3 == 0 ? "Fizz" : i % 5 == 0 ? "Buzz" : i) + " ");
        List<String> moves = new Vector<>();
        hanoi(3, 'A', 'B', 'C', moves);
        System.out.println("\n" + roman(1994) + " " + moves + " " + Integer.toString(255, 7) + " " + Integer.parseInt("-zz", 36) + " " + Long.MAX_VALUE / 1e3);
        System.out.println(Double.MIN_VALUE + " " + Float.MAX_VALUE + " " + (Integer.MAX_VALUE + 1) + " " + Math.abs(Integer.MIN_VALUE) + " " + Math.round(-2.5) + " " + Math.rint(2.5) + " " + 100f * 1.1f);
        System.out.printf("%b %c %5.1f°F %08.3f %x %o %10s|%-10s|%n", 1 > 2, 74, 37 * 9 / 5.0 + 32, Math.E, -1, 8, "right", "left");
    }
}
