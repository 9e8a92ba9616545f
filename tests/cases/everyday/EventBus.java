import java.util.*;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

public class EventBus {
    interface Event {}
    record Login(String user) implements Event {}
    record Purchase(String user, long cents) implements Event {}

    private final Map<Class<? extends Event>, List<Consumer<Event>>> handlers = new HashMap<>();

    <E extends Event> Runnable subscribe(Class<E> type, Consumer<? super E> handler) {
        Consumer<Event> wrapper = e -> handler.accept(type.cast(e));
        List<Consumer<Event>> list = handlers.computeIfAbsent(type, t -> new CopyOnWriteArrayList<>());
        list.add(wrapper);
        return () -> list.remove(wrapper);
    }

    void publish(Event e) {
        Optional.ofNullable(handlers.get(e.getClass())).filter(l -> !l.isEmpty())
            .orElseGet(() -> List.of(x -> System.out.println("dead letter " + x))).forEach(h -> h.accept(e));
    }

    public static void main(String[] args) {
        EventBus bus = new EventBus();
        Runnable cancel = bus.subscribe(Login.class, l -> System.out.println("welcome " + l.user()));
        bus.subscribe(Purchase.class, p -> System.out.printf("%s paid %d.%02d%n", p.user(), p.cents() / 100, p.cents() % 100));
        bus.publish(new Login("kim"));
        bus.publish(new Purchase("kim", 1205));
        cancel.run();
        bus.publish(new Login("lee"));
        System.out.println(Login.class + " " + Event.class.isAssignableFrom(Login.class) + " " + Event.class.isInterface() + " " + int[].class.getName());
    }
}
