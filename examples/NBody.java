import java.util.stream.IntStream;

public class NBody {
    record Vec(double x, double y) {
        Vec plus(Vec o) { return new Vec(x + o.x, y + o.y); }
        Vec minus(Vec o) { return new Vec(x - o.x, y - o.y); }
        Vec times(double k) { return new Vec(x * k, y * k); }
        double length() { return Math.sqrt(x * x + y * y); }
    }

    static Vec pull(Vec self, Vec other) {
        Vec gap = other.minus(self);
        double r = gap.length();
        if (r < 0.01) {
            r = 0.01; // a close encounter
        }
        return gap.times(1 / (r * r * r));
    }

    public static void main(String[] args) {
        int n = 96;
        Vec[] bodies = new Vec[n];
        for (int k = 0; k < n; k++) bodies[k] = new Vec(k % 12, k / 12);
        bodies[70] = new Vec(2.005, 4);

        double[] force = new double[n];
        IntStream.range(0, n).parallel().forEach(i -> {
            double fx = 0, fy = 0;
            for (int j = 0; j < bodies.length; j++) {
                if (j == i) continue;
                Vec f = pull(bodies[i], bodies[j]);
                fx += f.x;
                fy += f.y;
            }
            force[i] = new Vec(fx, fy).length();
        });
        System.out.println(Math.round(force[0]) + " " + Math.round(force[50]));
    }
}

/* Example: N-body forces

Each work-item sums the pull of all other bodies on its own. The Vec objects cost nothing: they are
virtual, and their fields live in $d registers.

Two bodies nearly touch, which the warm-up never saw. Both deoptimize in the middle of their loops, with
partial sums and a virtual object to restore.

Question: Does the interpreter start the loop again?

Answer: No. `j`, `fx` and `fy` are rebuilt as they were, and the loop goes on from that very turn.

Try: Move the close body next to body 3, so that the warm-up sees the encounter.
*/
