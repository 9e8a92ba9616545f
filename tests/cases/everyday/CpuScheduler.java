import java.util.*;

public class CpuScheduler {
    static class Proc implements Cloneable {
        String name; int arrival, left, finish;
        Proc(String name, int arrival, int left) { this.name = name; this.arrival = arrival; this.left = left; }
        protected Object clone() throws CloneNotSupportedException { return super.clone(); }
    }

    static void run(String title, Proc[] input, Queue<Proc> ready, int quantum) throws CloneNotSupportedException {
        Deque<Proc> future = new ArrayDeque<>();
        for (Proc p : input) future.add((Proc) p.clone());
        StringBuilder gantt = new StringBuilder();
        double turnaround = 0;
        for (int t = 0; !future.isEmpty() || !ready.isEmpty(); ) {
            while (!future.isEmpty() && future.peek().arrival <= t) ready.add(future.pop());
            Proc p = ready.poll();
            int slice = Math.min(quantum, p.left);
            gantt.repeat(p.name, slice);
            t += slice;
            if ((p.left -= slice) > 0) ready.add(p); else turnaround += t - p.arrival;
        }
        System.out.printf("%-5s %s %5.2f%n", title, gantt, turnaround / input.length);
    }

    public static void main(String[] args) throws Exception {
        Proc[] ps = {new Proc("A", 0, 7), new Proc("B", 2, 4), new Proc("C", 4, 1), new Proc("D", 5, 4)};
        run("RR", ps, new LinkedList<>(), 2);
        run("SRTF", ps, new PriorityQueue<>(11, (a, b) -> a.left - b.left), 1);
    }
}
