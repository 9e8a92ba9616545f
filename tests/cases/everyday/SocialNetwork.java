import java.util.*;
import java.util.function.Function;
import java.util.stream.*;

public class SocialNetwork {
    public static void main(String[] args) {
        Map<String, Set<String>> friends = new HashMap<>();
        for (String pair : "Ann-Bob Ann-Cat Bob-Dan Cat-Dan Dan-Eve Cat-Fay Gus-Hal".split(" ")) {
            String[] p = pair.split("-");
            for (int i = 0; i < 2; i++) { friends.putIfAbsent(p[i], new HashSet<>()); friends.get(p[i]).add(p[1 - i]); }
        }
        System.out.println(friends);
        Set<String> mine = friends.get("Ann");
        System.out.println(mine.stream().map(friends::get).flatMap(Set::stream).filter(f -> !f.equals("Ann") && !mine.contains(f))
            .collect(Collectors.toMap(Function.identity(), f -> 1, Math::addExact)));
        Set<String> reached = new LinkedHashSet<>(), frontier = Set.of("Ann");
        for (int degree = 0; !frontier.isEmpty(); degree++) {
            System.out.println(degree + " " + new TreeSet<>(frontier));
            reached.addAll(frontier);
            frontier = frontier.stream().flatMap(f -> friends.get(f).stream()).filter(f -> !reached.contains(f)).collect(Collectors.toUnmodifiableSet());
        }
    }
}
