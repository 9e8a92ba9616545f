package java.math;

//# file RoundingMode
public enum RoundingMode { UP, DOWN, CEILING, FLOOR, HALF_UP, HALF_DOWN, HALF_EVEN, UNNECESSARY }
//# file MathContext
public final class MathContext {
    public static final MathContext UNLIMITED = new MathContext(0);
    //# each bits:digits in 32:7 64:16 128:34
    public static final MathContext DECIMAL$bits$ = new MathContext($digits$, RoundingMode.HALF_EVEN);
    //# end

    final int precision;
    final RoundingMode mode;

    public MathContext(int precision) { this(precision, RoundingMode.HALF_UP); }

    public MathContext(int precision, RoundingMode mode) {
        if (precision < 0) throw new IllegalArgumentException("Digits < 0");
        this.precision = precision;
        this.mode = mode;
    }

    public int getPrecision() { return precision; }
    public RoundingMode getRoundingMode() { return mode; }
    public String toString() { return "precision=" + precision + " roundingMode=" + mode; }
}
