import java.util.*;

public class QueueSimulation {
    static class Event implements Comparable<Event> {
        double time; boolean arrival;
        Event(double time, boolean arrival) { this.time = time; this.arrival = arrival; }
        @Override public int compareTo(Event o) { return Double.compare(time, o.time); }
    }

    public static void main(String[] args) {
        Random rng = new Random();
        rng.setSeed(314159L);
        Queue<Event> events = new PriorityQueue<>(List.of(new Event(0, true)));
        Queue<Double> waiting = new LinkedList<>();
        List<Double> waits = new ArrayList<>();
        while (waits.size() < 1000) {
            Event e = events.remove();
            if (e.arrival) {
                waiting.add(e.time);
                events.add(new Event(e.time - Math.log(1 - rng.nextDouble()) / 0.8, true));
            } else waits.add(e.time - waiting.remove());
            if (e.arrival ? waiting.size() == 1 : !waiting.isEmpty()) events.add(new Event(e.time - Math.log(1 - rng.nextDouble()), false));
        }
        waits.sort(null);
        for (int p : new int[] {50, 90, 99}) System.out.printf("p%d = %.4f%n", p, waits.get(p * 10));
        System.out.printf("mean %.4f%n", waits.stream().mapToDouble(Double::doubleValue).average().orElse(0));
    }
}
