import java.util.*;

public class ElevatorSim {
    private final TreeSet<Integer> stops = new TreeSet<>();
    private int floor, direction = 1;

    OptionalInt next() {
        for (int tries = 0; tries < 2; tries++, direction *= -1) {
            Integer target = direction > 0 ? stops.ceiling(floor) : stops.floor(floor);
            if (target != null) { stops.remove(target); return OptionalInt.of(floor = target); }
        }
        return OptionalInt.empty();
    }

    public static void main(String[] args) {
        ElevatorSim e = new ElevatorSim();
        e.floor = 4;
        Collections.addAll(e.stops, 9, 2, 6, -1);
        StringJoiner trip = new StringJoiner(" -> ", "<", ">").setEmptyValue("idle");
        System.out.println(trip);
        for (OptionalInt f; (f = e.next()).isPresent(); ) {
            trip.add(String.valueOf(f.getAsInt()));
            if (f.getAsInt() == 2) e.stops.add(7);
        }
        System.out.println(trip + " " + e.next());
    }
}
