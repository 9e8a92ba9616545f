import java.util.*;
import java.util.function.*;

/** Math at its special values, and at seeded ones to the precision of a float. */
public class LibraryMath {
    static final double[] SPECIAL = {0, -0.0, 1, -1, 0.5, 2, -3, 10, 1000, 1e-300, 1e300, Double.NaN, 1 / 0.0, -1 / 0.0};

    static void unary(String name, DoubleUnaryOperator f) {
        StringBuilder row = new StringBuilder(name);
        for (double x : SPECIAL) row.append(' ').append(f.applyAsDouble(x));
        System.out.println(row + " " + new Random(1).doubles(100, -20, 20).map(f).mapToInt(y -> Float.hashCode((float) y)).sum());
    }

    static void binary(String name, DoubleBinaryOperator f) {
        int digest = 0;
        for (double x : SPECIAL) {
            for (double y : SPECIAL) digest = 31 * digest + Float.hashCode((float) f.applyAsDouble(x, y));
        }
        System.out.println(name + " " + digest);
    }

    public static void main(String[] args) {
        unary("exp", Math::exp);
        unary("log", Math::log);
        unary("log10", Math::log10);
        unary("sin", Math::sin);
        unary("cos", Math::cos);
        unary("tan", Math::tan);
        unary("cbrt", Math::cbrt);
        unary("tanh", Math::tanh);
        unary("asin", Math::asin);
        unary("acos", Math::acos);
        unary("atan", Math::atan);
        unary("sinh", Math::sinh);
        unary("cosh", Math::cosh);
        unary("expm1", Math::expm1);
        unary("log1p", Math::log1p);
        unary("ulp", Math::ulp);
        unary("nextDown", Math::nextDown);
        unary("round", Math::round);
        binary("pow", Math::pow);
        binary("atan2", Math::atan2);
        binary("hypot", Math::hypot);
        binary("remainder", Math::IEEEremainder);
        binary("min", Math::min);
        binary("max", Math::max);
        System.out.println(new Random(3).doubles(1).sum() + " " + Math.floorMod(-7, 3) + Math.ceilDiv(7, 2) + Math.multiplyHigh(-3, Long.MAX_VALUE));
        Random random = new Random(4);
        long digest = 0;
        for (int i = 0; i < 500; i++) digest = 31 * digest + Double.doubleToLongBits(random.nextGaussian());
        System.out.println(digest);
    }
}
