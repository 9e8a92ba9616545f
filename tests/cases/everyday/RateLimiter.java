import java.time.*;
import java.util.*;

public class RateLimiter {
    private final Deque<Instant> calls = new ArrayDeque<>();
    private final Duration window = Duration.ofSeconds(2);

    boolean allow(Instant now) {
        while (!calls.isEmpty() && Duration.between(calls.peekFirst(), now).compareTo(window) >= 0) calls.removeFirst();
        return calls.size() < 3 && calls.add(now);
    }

    public static void main(String[] args) {
        RateLimiter limiter = new RateLimiter();
        Instant t = Instant.parse("2024-06-01T12:00:00Z");
        for (int i = 0; i < 8; i++, t = t.plusMillis(450)) System.out.println(t + " " + (limiter.allow(t) ? "ok" : "429"));
        System.out.println(t.atZone(ZoneOffset.UTC).toLocalDate() + " " + LocalDateTime.ofInstant(t, ZoneOffset.ofHours(2)));
    }
}
