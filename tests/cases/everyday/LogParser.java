import java.time.*;
import java.util.*;
import java.util.regex.*;
import java.util.stream.*;

public class LogParser {
    private static final Pattern LINE = Pattern.compile("^(?<time>\\S+) \\[(?<level>[A-Z]+)\\s*] (?<ip>(?:\\d{1,3}\\.){3}\\d{1,3}) \"(GET|POST) ([^\"?]+)[^\"]*\" (\\d+)ms$");

    public static void main(String[] args) {
        String log = """
            2024-05-01T10:15:30 [INFO ] 10.0.0.1 "GET /index?x=1" 12ms
            2024-05-01T10:15:42 [ERROR] 10.0.0.2 "POST /login" 950ms
            garbage
            2024-05-01T11:02:00 [INFO ] 10.0.0.1 "GET /index" 30ms""";
        Map<String, LongSummaryStatistics> byPath = new LinkedHashMap<>();
        List<LocalDateTime> times = new ArrayList<>();
        log.lines().forEach(line -> {
            Matcher m = LINE.matcher(line);
            if (!m.matches()) {
                System.out.println("skipped: " + line);
                return;
            }
            times.add(LocalDateTime.parse(m.group("time")));
            byPath.computeIfAbsent(m.group(5), p -> new LongSummaryStatistics()).accept(Integer.parseInt(m.group(6)));
        });
        byPath.forEach((path, s) -> System.out.println(path + " " + s));
        System.out.println(Duration.between(Collections.min(times), Collections.max(times)));
        System.out.println(Pattern.compile("\\d+ms").matcher(log).replaceAll(r -> r.group().toUpperCase()).lines().skip(3).collect(Collectors.toList()));
    }
}
