import java.util.*;

public class Planets {
    enum Planet {
        MERCURY(3.303e+23, 2.4397e6), EARTH(5.976e+24, 6.37814e6), JUPITER(1.9e+27, 7.1492e7);

        static final double G = 6.67300E-11;
        private final double mass, radius;
        Planet(double mass, double radius) { this.mass = mass; this.radius = radius; }
        double gravity() { return G * mass / (radius * radius); }
        Planet next() { return values()[(ordinal() + 1) % values().length]; }
    }

    static <E extends Enum<E>> Optional<E> parse(Class<E> type, String s) {
        return Arrays.stream(type.getEnumConstants()).filter(e -> e.name().equalsIgnoreCase(s.strip())).findAny();
    }

    public static void main(String[] args) {
        for (Planet p : Planet.values()) System.out.printf("%-8s %s %.2f %e %,.0f -> %s%n", p, p.mass, 70 / Planet.EARTH.gravity() * p.gravity(), p.mass, p.radius, p.next());
        System.out.println(parse(Planet.class, " earth ") + " " + parse(Planet.class, "pluto") + " " + Planet.EARTH.compareTo(Planet.JUPITER) + " " + Planet.EARTH.getDeclaringClass());
    }
}
