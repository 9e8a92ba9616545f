package java.time.chrono;

import java.time.temporal.Temporal;

//# each Name:G:Any in Date:: DateTime:<D~extends~ChronoLocalDate>:<?>
//# file ChronoLocal$Name$
public interface ChronoLocal$Name$$G$ extends Temporal, Comparable<ChronoLocal$Name$$Any$> {
    default boolean isBefore(ChronoLocal$Name$$Any$ other) { return compareTo(other) < 0; }
    default boolean isAfter(ChronoLocal$Name$$Any$ other) { return compareTo(other) > 0; }
    default boolean isEqual(ChronoLocal$Name$$Any$ other) { return compareTo(other) == 0; }
}
//# end
