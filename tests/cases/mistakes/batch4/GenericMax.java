import java.util.List;

public class GenericMax {
    static T max(List<T> items) {
        return items.get(0);
    }

    static <T> T min(T a, T b) {
        return a.compareTo(b) < 0 ? a : b;
    }

    static <T extends Number> double sum(List<T> xs) {
        double total = 0;
        for (T x : xs) total += x;
        return total;
    }

    public static void main(String[] args) {
        System.out.println(sum(List.of("1", "2")));
    }
}
