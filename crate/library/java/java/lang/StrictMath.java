package java.lang;

import jdk.internal.math.Classic;

/** Apart from two functions it gives the results of {@link Math}, which are the same on every host and device. */
public final class StrictMath {
    public static final double E = Math.E, PI = Math.PI;

    private StrictMath() {}

    //# each f in sqrt floor ceil rint log10 sin cos tan cbrt tanh asin acos atan sinh cosh expm1 log1p
    //# and toRadians toDegrees signum
    public static double $f$(double x) { return Math.$f$(x); }
    //# end
    public static double exp(double x) { return Classic.exp(x); }
    public static double log(double x) { return Classic.log(x); }
    //# each f in pow atan2 hypot
    public static double $f$(double a, double b) { return Math.$f$(a, b); }
    //# end
    public static long round(double x) { return Math.round(x); }
    //# each int long float double
    public static $t$ abs($t$ x) { return Math.abs(x); }
    public static $t$ max($t$ a, $t$ b) { return Math.max(a, b); }
    public static $t$ min($t$ a, $t$ b) { return Math.min(a, b); }
    //# end
}
