import java.time.Duration;
import java.util.*;
import java.util.concurrent.TimeUnit;

public class Stopwatch {
    static String pretty(long millis) {
        return String.format("%d:%02d:%02d.%03d", TimeUnit.MILLISECONDS.toHours(millis), TimeUnit.MILLISECONDS.toMinutes(millis) % 60, millis / 1000 % 60, millis % 1000);
    }

    public static void main(String[] args) {
        List<Duration> laps = new ArrayList<>();
        for (String lap : new String[] {"1:23.456", "1:21.009", "59:59.5"}) {
            String[] p = lap.split(":");
            laps.add(Duration.ofMinutes(Long.parseLong(p[0])).plusMillis(Math.round(Double.parseDouble(p[1]) * 1000)));
        }
        Duration total = laps.stream().reduce(Duration.ZERO, Duration::plus);
        System.out.println(laps + " " + pretty(total.toMillis()) + " best " + Collections.min(laps) + " mean " + total.dividedBy(laps.size()) + " " + total.getSeconds());
    }
}
