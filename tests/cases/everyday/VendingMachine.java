import java.util.*;

public class VendingMachine {
    interface Listener { void changed(State from, State to); }

    enum State {
        IDLE { State on(String e) { return e.equals("coin") ? PAID : this; } },
        PAID {
            State on(String e) {
                switch (e) {
                    case "select": return VENDING;
                    case "refund":
                    case "cancel": return IDLE;
                    default: return this;
                }
            }
        },
        VENDING { State on(String e) { return IDLE; } };

        abstract State on(String event);
    }

    static class Session implements AutoCloseable {
        final String name;
        Session(String name) { this.name = name; System.out.println("open " + name); }
        public void close() { System.out.println("close " + name); throw new IllegalStateException(name + " jammed"); }
    }

    public static void main(String[] args) {
        List<Listener> listeners = new ArrayList<>();
        listeners.add((a, b) -> System.out.println(a + " => " + b));
        State state = State.IDLE;
        try (Session a = new Session("coins"); var b = new Session("tray")) {
            for (String event : new String[] {"select", "coin", "cancel", "coin", "select", "done"}) {
                State next = state.on(event);
                if (next != state) for (Listener l : listeners) l.changed(state, next);
                state = next;
            }
            throw new RuntimeException("power cut", new Error("fuse"));
        } catch (RuntimeException e) {
            System.out.println(e.getMessage() + " " + e.getCause() + " " + Arrays.toString(e.getSuppressed()));
        }
    }
}
