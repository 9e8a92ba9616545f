import java.math.*;

public class PiDigits {
    public static void main(String[] args) {
        MathContext mc = new MathContext(60, RoundingMode.HALF_EVEN);
        BigDecimal a = BigDecimal.ONE, b = BigDecimal.ONE.divide(BigDecimal.TWO.sqrt(mc), mc), t = new BigDecimal("0.25");
        for (int i = 0; i < 6; i++) {
            BigDecimal next = a.add(b).divide(BigDecimal.TWO, mc);
            b = a.multiply(b).sqrt(mc);
            t = t.subtract(a.subtract(next).pow(2).multiply(new BigDecimal(BigInteger.ONE.shiftLeft(i))), mc);
            a = next;
        }
        BigDecimal pi = a.add(b).pow(2).divide(t.multiply(BigDecimal.valueOf(4)), mc);
        System.out.println(pi + "\n" + pi.round(new MathContext(5)) + " " + (pi.doubleValue() == Math.PI) + " " + pi.subtract(new BigDecimal(Math.PI)).round(MathContext.DECIMAL32));
    }
}
