package java.util;

import java.util.function.*;

//# each t:T:Sum:least:most:spec:Also in int:Int:long:Integer.MIN_VALUE:Integer.MAX_VALUE:%d:
//# and long:Long:long:Long.MIN_VALUE:Long.MAX_VALUE:%d:,~IntConsumer double:Double:double:-1.0/0:1.0/0:%f:
//# file $T$SummaryStatistics
public class $T$SummaryStatistics implements $T$Consumer$Also$ {
    private long count;
    private $Sum$ sum;
    private $t$ min = $most$, max = $least$;
    //# only double
    /** Kahan's summation, as in the JDK. The plain sum is for when infinities spoil it. */
    private double error, plainSum;
    //# end

    public $T$SummaryStatistics() {}

    public final long getCount() { return count; }
    public final $t$ getMin() { return min; }
    public final $t$ getMax() { return max; }
    public final double getAverage() { return count > 0 ? (double) getSum() / count : 0; }
    public void accept($t$ value) { include(1, value, value, value); }
    //# only long
    public void accept(int value) { accept((long) value); }
    //# end
    public void combine($T$SummaryStatistics other) { include(other.count, other.getSum(), other.min, other.max); }

    private void include(long more, $Sum$ total, $t$ low, $t$ high) {
        count += more;
        min = Math.min(min, low);
        max = Math.max(max, high);
        //# only int long
        sum += total;
        //# end
        //# only double
        double corrected = total - error, next = sum + corrected;
        error = next - sum - corrected;
        sum = next;
        plainSum += total;
        //# end
    }

    public final $Sum$ getSum() {
        //# only int long
        return sum;
        //# end
        //# only double
        return Double.isNaN(sum - error) && Double.isInfinite(plainSum) ? plainSum : sum - error;
        //# end
    }

    public String toString() {
        return String.format("$T$SummaryStatistics{count=%d, sum=$spec$, min=$spec$, average=%f, max=$spec$}",
                count, getSum(), min, getAverage(), max);
    }
}
//# end
