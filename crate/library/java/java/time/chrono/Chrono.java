package java.time.chrono;

import java.time.temporal.*;

//# each Name:G:Any:Own in Date::: DateTime:<D~extends~ChronoLocalDate>:<?>:<D>
//# file ChronoLocal$Name$
public interface ChronoLocal$Name$$G$ extends Temporal, Comparable<ChronoLocal$Name$$Any$> {
    ChronoLocal$Name$$Own$ plus(long amount, TemporalUnit unit);
    default boolean isBefore(ChronoLocal$Name$$Any$ other) { return compareTo(other) < 0; }
    default boolean isAfter(ChronoLocal$Name$$Any$ other) { return compareTo(other) > 0; }
    default boolean isEqual(ChronoLocal$Name$$Any$ other) { return compareTo(other) == 0; }
}
//# end
