import java.util.*;

public class BaseConverter {
    static final String[] ONES = ",one,two,three,four,five,six,seven,eight,nine,ten,eleven,twelve".split(",");

    public static void main(String[] args) {
        for (String s : new String[] {"0x7f", "010", "-42", "4294967295", "abc"}) {
            try {
                int n = Integer.decode(s);
                System.out.printf("%-11s %4d %#x %s %s%n", s, n, n, Integer.toOctalString(n), Integer.toBinaryString(n & 0xff));
            } catch (NumberFormatException e) {
                System.out.println(e.getMessage());
            }
        }
        int bits = Float.floatToIntBits(-6.25f);
        System.out.println((bits >>> 31) + " " + ((bits >> 23 & 0xff) - 127) + " " + Integer.toHexString(bits & 0x7fffff) + " " + Long.toHexString(Double.doubleToLongBits(0.1)));
        System.out.println(Short.MAX_VALUE + " " + (short) 70000 + " " + Byte.MIN_VALUE + " " + (int) Character.MAX_VALUE + " " + Integer.SIZE + " " + ONES.length + Character.forDigit(11, 16) + (long) -1e19);
    }
}
