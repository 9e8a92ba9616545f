import java.time.*;
import java.util.*;

public class ParkingLot {
    enum Size { SMALL, MEDIUM, LARGE }

    static abstract sealed class Vehicle permits Bike, Car, Truck {
        final String plate;
        Vehicle(String plate) { this.plate = plate; }
    }
    static final class Bike extends Vehicle { Bike(String p) { super(p); } }
    static non-sealed class Car extends Vehicle { Car(String p) { super(p); } }
    static final class Truck extends Vehicle { int axles = 3; Truck(String p) { super(p); } }

    record Ticket(Vehicle vehicle, int spot, LocalDateTime in) {}

    public static void main(String[] args) {
        EnumMap<Size, TreeSet<Integer>> free = new EnumMap<>(Size.class);
        for (Size s : Size.values()) free.put(s, new TreeSet<>(Set.of(s.ordinal() * 10 + 1)));
        LocalDateTime clock = LocalDateTime.of(2024, 3, 9, 8, 30);
        List<Ticket> tickets = new ArrayList<>();
        for (Vehicle v : List.of(new Car("C1"), new Car("C2") {}, new Truck("T1"), new Bike("B1"))) {
            Size need = switch (v) { case Bike b -> Size.SMALL; case Car c -> Size.MEDIUM; case Truck t -> Size.LARGE; };
            Integer spot = null;
            for (Size s : EnumSet.range(need, Size.LARGE)) if ((spot = free.get(s).pollFirst()) != null) break;
            if (spot == null) System.out.println("No room for " + v.plate);
            else tickets.add(new Ticket(v, spot, clock = clock.plusMinutes(47)));
        }
        for (Ticket t : tickets) {
            Duration d = Duration.between(t.in(), clock.withHour(17));
            System.out.printf("%s spot %d %dh%02dm $%.2f%n", t.vehicle().plate, t.spot(), d.toHours(), d.toMinutesPart(), Math.ceil(d.toMinutes() / 60.0) * 2.5);
        }
    }
}
