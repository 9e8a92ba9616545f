import java.util.*;
import java.util.function.*;

public class DependencyInjection {
    static class Container {
        private final Map<Class<?>, Function<Container, ?>> factories = new LinkedHashMap<>();
        private final Map<Class<?>, Object> made = new IdentityHashMap<>();

        <T> Container bind(Class<T> type, Function<Container, ? extends T> f) { factories.put(type, f); return this; }

        <T> T get(Class<T> type) {
            if (!factories.containsKey(type)) throw new IllegalStateException("nothing bound to " + type.getCanonicalName() + " among " + factories.keySet());
            if (!made.containsKey(type)) made.put(type, factories.get(type).apply(this));
            return type.cast(made.get(type));
        }
    }

    interface Repo { Optional<String> find(long id); }
    record Service(Repo repo) { String greet(long id) { return repo.find(id).or(() -> Optional.of("guest")).map("Hi "::concat).get(); } }

    public static void main(String[] args) {
        Container c = new Container().bind(Repo.class, x -> id -> id == 1 ? Optional.of("root") : Optional.empty()).bind(Service.class, x -> new Service(x.get(Repo.class)));
        System.out.println(c.get(Service.class).greet(1) + ", " + c.get(Service.class).greet(2) + " " + (c.get(Repo.class) == c.get(Service.class).repo()));
        try { c.get(Map.Entry.class); } catch (IllegalStateException e) { System.out.println(e.getMessage()); }
    }
}
