import java.util.*;
import java.util.function.*;

public class MiniTests {
    interface ThrowingRunnable { void run() throws Throwable; }

    static void assertEquals(Object expected, Object actual) {
        if (!Objects.deepEquals(expected, actual)) throw new AssertionError("expected <%s> but was <%s>".formatted(expected, actual));
    }

    static <T extends Throwable> T assertThrows(Class<T> type, ThrowingRunnable r) {
        try { r.run(); } catch (Throwable t) { if (type.isInstance(t)) return type.cast(t); }
        throw new AssertionError("no " + type.getName());
    }

    public static void main(String[] args) {
        Map<String, ThrowingRunnable> tests = new TreeMap<>();
        tests.put("arrays", () -> assertEquals(new int[] {1, 2}, Arrays.copyOf(new int[] {1, 2, 3}, 2)));
        tests.put("boxing", () -> assertEquals(1L, 1));
        tests.put("immutable", () -> assertThrows(UnsupportedOperationException.class, () -> Set.of(1).add(2)));
        tests.put("null key", () -> assertThrows(NullPointerException.class, () -> new HashMap<>().put(null, 1)));
        tests.put("remove", () -> { List<Integer> l = new ArrayList<>(List.of(5, 1, 7)); l.remove(1); l.remove(Integer.valueOf(5)); assertEquals(List.of(7), l); });
        tests.put("split", () -> assertEquals(0, "a.b".split(".").length));
        tests.put("negative", () -> assertEquals("-1", assertThrows(NegativeArraySizeException.class, () -> Arrays.toString(new int[-1])).getMessage()));
        tests.forEach((name, test) -> {
            try { test.run(); System.out.println("PASS " + name); } catch (Throwable t) { System.out.println("FAIL " + name + ": " + t); }
        });
    }
}
