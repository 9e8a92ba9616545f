import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Boxing, variable arguments, and the casts that erasure needs. */
public class Boxing {
    static class Cell<T> {
        T value;
        T[] values;
        Cell(T value) { this.value = value; }
        T get() { return value; }
    }

    static Integer counter = 0;
    Long total = 0L;

    static int count(String label, long... numbers) { return numbers == null ? -1 : numbers.length; }
    @SafeVarargs static <T> T last(T... items) { return items[items.length - 1]; }
    static <T extends Number & Comparable<T>> int order(T a, T b) { return a.compareTo(b) + a.intValue(); }
    static <T extends Integer> int twice(T t) { return t + t; }

    void add(int amount) {
        total += amount;
        this.total++;
        total--;
    }

    public static void main(String[] args) {
        Integer i = 1;
        Character c = 'a';
        Byte b = 3;
        Double d = 1.5;
        Boolean flag = true;
        Object o = 7;
        i++; ++i; i += 2; i <<= 1; c++; b--; d *= i; flag &= i > 2; counter++; counter += i--;
        long widened = i;
        double sum = i + d + c + b;
        System.out.println(i + " " + c + " " + b + " " + d + " " + flag + " " + counter + " " + widened + " " + sum + " " + -i + !flag);
        System.out.println((int) o + (long) i + " " + (i == 9) + (flag ? i : 0) + (flag ? i : d) + (flag ? null : 0) + (Object) 'x');

        Integer[] boxes = {1, 2};
        int at = 0;
        boxes[at++]++;
        boxes[1] += boxes[0]--;
        for (long each : boxes) System.out.println(each + at);
        Boxing self = new Boxing();
        self.add(4);
        self.total *= 2;
        System.out.println(self.total);

        Cell<Integer> number = new Cell<>(5);
        Cell<String> text = new Cell<>("t");
        number.value++;
        number.value += 2;
        text.value += "u";
        text.values = new String[] {"v"};
        text.get();
        Object plain = text.get();
        CharSequence chars = text.get();
        double real = number.get();
        int length = (text.value = "four").length();
        System.out.println(number.value + text.value + number.get() + plain + chars + real + length + text.values[0].length());
        System.out.println((double) number.get() + " " + (int) number.value + (text.get() == plain) + (Comparable<String>) text.get());

        List<int[]> rows = new ArrayList<>(List.of(new int[] {1, 2}));
        rows.get(0)[1] += rows.get(0).length;
        Map<Character, List<Integer>> map = new HashMap<>();
        map.put('k', List.of(1, 2, 3));
        for (var entry : map.entrySet()) for (double each : entry.getValue()) System.out.print(entry.getKey() + ":" + each + " ");
        for (Object each : map.keySet()) System.out.println(each + " " + rows.get(0)[1]);
        System.out.println(count("none") + " " + count("some", 1, 'c', i) + " " + count("array", new long[2]) + " " + count("null", (long[]) null));
        System.out.println(last("a", "b").length() + " " + last(1, 2.0) + " " + order(1, 2) + " " + twice(4));
        try {
            Integer none = null;
            int unboxed = flag ? none : 0;
        } catch (NullPointerException e) {
            System.out.println("unboxed null");
        }
    }
}
