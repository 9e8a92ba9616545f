import java.util.*;
import java.util.stream.*;

public class KMeans {
    static class Point {
        final double x, y;
        int cluster;
        Point(double x, double y) { this.x = x; this.y = y; }
        double dist2(Point o) { return (x - o.x) * (x - o.x) + (y - o.y) * (y - o.y); }
        public String toString() { return String.format("(%.3f, %.3f)", x, y); }
    }

    public static void main(String[] args) {
        SplittableRandom r = new SplittableRandom(7);
        List<Point> points = Stream.generate(() -> new Point(r.nextInt(3) * 5 + r.nextDouble(), r.nextDouble(-1, 1))).limit(300).collect(Collectors.toList());
        Point[] centres = points.subList(0, 3).toArray(new Point[3]);
        for (int round = 0; round < 5; round++) {
            points.parallelStream().forEach(p -> {
                for (int c = 0; c < centres.length; c++) if (p.dist2(centres[c]) < p.dist2(centres[p.cluster])) p.cluster = c;
            });
            points.stream().collect(Collectors.groupingBy(p -> p.cluster, Collectors.teeing(Collectors.averagingDouble(p -> p.x), Collectors.averagingDouble(p -> p.y), Point::new)))
                .forEach((c, p) -> centres[c] = p);
        }
        System.out.println(Arrays.toString(centres) + points.parallelStream().collect(Collectors.groupingByConcurrent(p -> p.cluster, Collectors.counting())));
    }
}
