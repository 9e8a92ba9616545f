import java.util.List;

/** Loops, labels, scopes, and code that constants make dead. */
public class Loops {
    static final boolean DEBUG = false;

    static int search(int[][] grid, int wanted) {
        int steps = 0;
        rows:
        for (int r = 0, n = grid.length; r < n; r++, steps++) {
            cells:
            for (int cell : grid[r]) {
                if (cell < 0) continue rows;
                if (cell == 0) continue cells;
                if (cell == wanted) break rows;
                steps += 10;
            }
        }
        return steps;
    }

    static int forever(int n) {
        while (true) {
            if (n % 7 == 0) return n;
            n++;
        }
    }

    static int once(int n) {
        do {
            int half = n / 2;
            if (half > 3) continue;
            n += half;
        } while (false);
        for (;;) {
            if (n++ > 5) break;
            else continue;
        }
        do n--; while (n > 2 && n % 5 != 0);
        do {
            if (n > 0) break;
            return -1;
        } while (n < 0);
        while (n > 100) ;
        return n;
    }

    static long scopes(boolean flag) {
        int late;
        long wide;
        final int constant = 4;
        if (flag) {
            String inner = "x";
            late = inner.length();
        } else {
            double other = 2;
            wide = 1;
            late = (int) (other + wide);
        }
        {
            int unused;
            int last = 1;
        }
        block: {
            wide = late;
            if (late == 1) break block;
            wide *= constant;
        }
        int assigned;
        if (flag && (assigned = late) > 0) wide += assigned;
        if (DEBUG) System.out.println("never");
        if (!DEBUG) wide++; else wide--;
        if (DEBUG && flag) { int dead = 0; }
        if (flag) { } else { }
        return wide;
    }

    static String lines(List<String> words,
                        int limit) {
        String result =
            "";
        for (String word
                : words) {
            if (word.length()
                    > limit
                && !word.isEmpty())
                result = result
                    + word
                        .toUpperCase()
                        .trim();
            else
                result += limit > 1
                    ? word
                    : String.valueOf(
                        limit
                            / word.length());
        }
        for (int i = 0;
             i < 2;
             i++)
            result += new int[] {
                i,
                -i }
                [1];
        return result;
    }

    public static void main(String[] args) {
        System.out.println(search(new int[][] {{1, 0, -1, 5}, {2, 5, 3}}, 5) + " " + forever(15) + " " + once(3) + " " + once(30));
        System.out.println(scopes(true) + " " + scopes(false) + " " + lines(List.of("a", "long"), 2) + lines(List.of("b"), 1));
    }
}
