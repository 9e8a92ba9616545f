public class ThrowsSpelling {
    static void check(int n) throw IllegalArgumentException {
        if (n < 0) throws new IllegalArgumentException();
    }
}
