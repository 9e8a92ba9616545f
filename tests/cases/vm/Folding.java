// Places where folding loads, stores and comparisons into other operations could go wrong.
public class Folding {
    static long wide;
    int field;
    long[] longs = {1, 2};

    static String order(double a, double b) {
        float x = (float) a, y = (float) b;
        return "" + (a < b) + (a <= b) + (a > b) + (a >= b) + (a == b) + (a != b) + !(a < b) + !(a <= b) + !(a > b) + !(a >= b)
                + (x < y) + (x <= y) + (x > y) + (x >= y) + (x == y) + !(x < y) + !(x <= y) + !(x > y) + !(x >= y);
    }

    static int loops(double limit, long end, int[] array) {
        int n = 0;
        for (double d = 0; d < limit; d++) n++;
        for (float f = 0; !(f >= limit) && f < 9; f++) n += 10;
        for (long l = 0; l <= end; l++) n += 100;
        for (int i = 0; i < array.length - 1; i++) array = i == 0 ? new int[3] : array;
        for (int i = 5; i > 0; i--) n += 1000;
        return n;
    }

    static int caught(int[] array, int x) {
        try {
            x = array[x];
            x = 10 / x;
        } catch (RuntimeException e) {
            return -x;
        }
        return x;
    }

    public static void main(String[] args) {
        int i = args.length + 3, j = i++ + i++ * --i;
        j += j = i = j - (i = 2) + i;
        long a = j, b = a + (a = a << 33) + a--;
        int[] array = {0, 1, 2, 3};
        array[i = 1] = array[i++] + (i = 3) + array[i]++;
        Folding self = new Folding();
        long c = self.longs[1] += wide = self.field = 7 - i;
        int d = self.field++ + (self = new Folding()).field + (int) self.longs[0]++ + (int) wide--;
        System.out.println(i + " " + j + " " + a + " " + b + " " + c + " " + d + " " + array[1] + " " + array[3]);
        Object kept = "a", both = String.valueOf(kept) + (kept = new StringBuilder("b")) + new int[i].length;
        System.out.println(both + " " + (100 - i) + " " + (1 << j) + " " + (1L << j) + " " + 5.5 % i + " " + 7 / i);
        int min = Integer.MIN_VALUE + args.length;
        System.out.println(min / -1 + " " + min % -1 + " " + (long) (min / 0.0) + " " + (int) Double.NaN + " " + (min >>> 33));
        double[] values = {1, 2, Double.NaN};
        for (double x : values) for (double y : values) System.out.println(order(x, y));
        System.out.println(loops(3, 2, array) + " " + loops(Double.NaN, -1, new int[0]));
        System.out.println(caught(array, 0) + " " + caught(array, 2) + " " + caught(array, 9));
    }
}
