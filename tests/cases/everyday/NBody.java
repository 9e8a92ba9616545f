import java.util.stream.IntStream;

public class NBody {
    record Vec(double x, double y) {
        static final Vec ZERO = new Vec(0, 0);
        Vec plus(Vec o) { return new Vec(x + o.x, y + o.y); }
        Vec times(double k) { return new Vec(x * k, y * k); }
        double norm() { return Math.sqrt(x * x + y * y); }
    }

    public static void main(String[] args) {
        int n = 40;
        Vec[] pos = IntStream.range(0, n).mapToObj(i -> new Vec(Math.cos(i) * (i + 1), Math.sin(i) * (i + 1))).toArray(Vec[]::new);
        Vec[] vel = new Vec[n];
        java.util.Arrays.fill(vel, Vec.ZERO);
        for (int step = 0; step < 10; step++) {
            IntStream.range(0, n).parallel().forEach(i -> {
                Vec a = Vec.ZERO;
                for (Vec p : pos) {
                    Vec d = p.plus(pos[i].times(-1));
                    a = a.plus(d.times(1 / Math.pow(d.norm() + 0.1, 3)));
                }
                vel[i] = vel[i].plus(a.times(0.5));
            });
            java.util.Arrays.parallelSetAll(pos, i -> pos[i].plus(vel[i]));
        }
        System.out.printf("%.9f %.6e%n", pos[0].x(), java.util.Arrays.stream(vel).parallel().mapToDouble(Vec::norm).max().orElse(0));
    }
}
