import java.util.*;

public class TrafficLight {
    enum Light {
        RED(30), GREEN(25), AMBER(5);
        private final int seconds;
        Light(int seconds) { this.seconds = seconds; }
    }

    sealed interface Command permits Tick, Force, Off {}
    record Tick(int seconds) implements Command {}
    record Force(Light to) implements Command {}
    enum Off implements Command { INSTANCE }

    public static void main(String[] args) {
        Light light = Light.RED;
        int elapsed = 0;
        for (Command c : Arrays.asList(new Tick(20), new Tick(15), new Force(Light.AMBER), new Tick(-1), new Tick(70), Off.INSTANCE, null)) {
            try {
                switch (c) {
                    case Tick(int s) when s < 0 -> throw new IllegalArgumentException("time runs forward: " + c);
                    case Tick(int s) -> {
                        for (elapsed += s; elapsed >= light.seconds; light = switch (light) { case RED -> Light.GREEN; case GREEN -> Light.AMBER; case AMBER -> Light.RED; }) elapsed -= light.seconds;
                    }
                    case Force f -> { light = f.to(); elapsed = 0; }
                    case Off o -> System.out.print("(ignored " + o + ") ");
                }
                System.out.println(light + "+" + elapsed);
            } catch (RuntimeException e) {
                System.out.println(e);
            }
        }
    }
}
