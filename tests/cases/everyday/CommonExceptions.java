import java.util.*;

public class CommonExceptions {
    static int depth(int n) { return depth(n + 1) + 1; }
    String name;

    public static void main(String[] args) {
        List<Runnable> bugs = List.of(
            () -> { int[] a = new int[3]; a[3] = 1; },
            () -> "abc".substring(2, 5),
            () -> "abc".charAt(-1),
            () -> Integer.parseInt("12.5"),
            () -> Double.parseDouble("abc"),
            () -> { Object o = "s"; Integer i = (Integer) o; },
            () -> new CommonExceptions().name.length(),
            () -> { Map<String, Integer> m = new HashMap<>(); int x = m.get("k"); },
            () -> { List<Integer> l = new ArrayList<>(List.of(1, 2, 3)); for (Integer i : l) l.remove(i); },
            () -> Optional.empty().get(),
            () -> System.out.println(1 % (args.length)),
            () -> new StringBuilder("ab").deleteCharAt(2),
            () -> new StringBuilder("ab").insert(5, "x"),
            () -> Math.toIntExact(1L << 40),
            () -> { Object[] o = new String[1]; o[0] = 1; },
            () -> depth(0));
        for (Runnable bug : bugs) {
            try {
                bug.run();
            } catch (RuntimeException | StackOverflowError e) {
                System.out.println(e.getClass().getSimpleName() + ": " + e.getMessage());
            }
        }
    }
}
