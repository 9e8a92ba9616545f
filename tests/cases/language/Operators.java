/** Every operator on every primitive type, with the conversions between them. */
public class Operators {
    static final int K = 7;
    static final String GREETING = "k=" + K + ' ' + 1.5f + ' ' + 1e10 + ' ' + true + ' ' + (char) 66 + 5L;
    static long wide = 5;
    final int fixed = 3;
    short narrow;
    double real = 0.5;

    static void print(Object... values) {
        StringBuilder line = new StringBuilder();
        for (Object value : values) line.append(value).append(' ');
        System.out.println(line.toString().trim());
    }

    static void arithmetic(int i, long l, float f, double d, byte b, char c, short s) {
        print(i + l, i - f, l * d, f / d, i % b, c + s, l % 3, f % 2, d % 0.75, -i, -l, -f, -d, +b, ~i, ~l, ~c);
        print(i << l, l << i, l >> l, i >>> 28, l >>> 60L, b >> 1, c << 2L, i & l, b | s, c ^ i);
        print((byte) i, (int) (char) b, (short) c, (int) l, (long) f, (float) d, (double) l, (byte) d, (int) (char) f, (short) b);
        print((int) (d / 0), (long) (f * 0 / 0), (int) 1e20, (byte) 200, (char) -1 + 0, 0.0 * -1, -0.0f, 2f, 1.0, 1L);
        print(i < l, f <= d, f > 0, d >= 0, f == f, d != d, i == 0, 0 == i, c != 'a', b < 0, !(f < d), !(d >= f));
    }

    static void compound(int[] ints, long[] longs, Operators o) {
        byte b = 120;
        char c = 'x';
        short s = -5;
        int i = 1;
        long l = 2;
        float f = 3;
        b += 10; b++; --b; b -= -3; b *= 1.5; b >>>= 1; c += 1; c -= 'a'; c++; s <<= 2L; s /= 3; s %= 4;
        i += 200; i -= 40000; i += 2.5; i -= -32768; i += 'a'; i *= i; i ^= l; l += i; l++; l >>= 1; f--; f /= 3;
        print(b, (int) c, s, i, l, f, b++, ++b, (int) c--, i++ + ++i, l-- - --l, f++ * ++f, i += 2, b += 2);
        ints[0]++; ++ints[i & 1]; ints[1] <<= 2; longs[0] += ints[0] = 9; longs[1]--;
        print(ints[0]--, --ints[1], longs[0]++, longs[1] *= 2, longs[0] = 4, wide++, wide = 8, wide -= 1);
        print(o.narrow++, ++o.narrow, o.narrow += 70000, o.real++, o.real = 2, o.real /= 4, o.fixed, o.K, o.wide);
        int x, y;
        x = y = (i) = 3;
        (x)++;
        print(x, y, i);
    }

    static boolean noted(String name, boolean value) {
        System.out.print(name);
        return value;
    }

    static void logic(boolean p, boolean q, int n, Object o) {
        boolean r = p & q | p ^ !q;
        r &= p; r |= n > 2; r ^= q;
        if (noted("a", p) && noted("b", q) || noted("c", !p) && !(noted("d", q) || n < 0)) print("yes");
        if (p ? q : n > 1) print("chosen");
        if (!(p ? n == 1 : true) || false && q) print("negated");
        if (true || p) print(r, p == q, p != false, o == null, null != o, o instanceof String, true && q, p || true);
        long mixed = p ? n : 'a';
        double nested = p ? q ? 1 : 2L : n > 0 ? 3f : n;
        print(mixed, nested, p ? 'a' : 0, p ? 'a' : n, q ? null : "s", p ? 1 : "t", K > 1 ? n : 0, (byte) (p ? n : 300));
        double rounded = p ? n + 16777216 : 1f;
        print(rounded);
    }

    static void strings(String s, char c, Object o, int[] none) {
        String[] parts = {s, null};
        s += 1; s += c + 1; s += "" + c + 1; parts[1] += o; parts[0] += 2.5f;
        o += "!";
        print(s, parts[0], parts[1], o, 1 + 2 + s + 1 + 2, s + null + (c + s) + (byte) c, "\1" + c + "\2" == null, GREETING);
        print("""
              two "lines" \
              joined\tand
                indented""".length(), "é😀\0".length(), none == null ? "" + 1L : "" + none.length);
    }

    public static void main(String[] args) {
        arithmetic(-70000, 35, 2.5f, 1e3, (byte) -3, 'q', (short) 999);
        compound(new int[] {1, 2}, new long[2], new Operators());
        logic(true, false, 1, "o");
        logic(false, true, 66, null);
        strings("s", 'c', 4, null);
        int[][][] cube = new int[2][3][];
        String[][] jagged = {{"a"}, {}, new String[2]};
        boolean[] flags = {true, false};
        flags[1] |= flags[0];
        print(cube[1].length, cube[1][2], jagged[2][1], flags[1], new char[3][].length, jagged.clone()[0][0], int.class, int[].class);
    }
}
