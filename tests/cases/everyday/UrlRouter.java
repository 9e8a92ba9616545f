import java.util.*;
import java.util.function.Function;
import java.util.regex.*;
import java.util.stream.Collectors;

public class UrlRouter {
    private final Map<Pattern, Function<Matcher, String>> routes = new LinkedHashMap<>();

    UrlRouter get(String template, Function<Matcher, String> handler) {
        Matcher m = Pattern.compile("\\{(\\w+)\\}").matcher(template);
        StringBuffer regex = new StringBuffer();
        while (m.find()) m.appendReplacement(regex, Matcher.quoteReplacement("(?<" + m.group(1) + ">[^/]+)"));
        routes.put(Pattern.compile(m.appendTail(regex).append("/?").toString()), handler);
        return this;
    }

    String handle(String url) {
        String[] parts = url.split("\\?", 2);
        Map<String, List<String>> query = parts.length < 2 ? Collections.emptyMap() : Arrays.stream(parts[1].split("&")).map(kv -> kv.split("=", 2))
            .collect(Collectors.groupingBy(kv -> kv[0], LinkedHashMap::new, Collectors.mapping(kv -> kv.length > 1 ? kv[1] : null, Collectors.toList())));
        for (var route : routes.entrySet()) {
            Matcher m = route.getKey().matcher(parts[0]);
            if (m.matches()) return "200 " + route.getValue().apply(m) + " " + query;
        }
        return "404 tried " + routes.keySet();
    }

    public static void main(String[] args) {
        UrlRouter r = new UrlRouter().get("/users/{id}", m -> "user " + m.group("id")).get("/users/{id}/posts/{post}", m -> m.group(2) + " by " + m.group(1));
        for (String url : List.of("/users/7/", "/users/7/posts/x?tag=a&tag=b&raw", "/nope")) System.out.println(r.handle(url));
    }
}
