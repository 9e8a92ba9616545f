import java.util.*;
import java.util.stream.*;

public class RayTracer {
    record V(double x, double y, double z) {
        double dot(V o) { return x * o.x + y * o.y + z * o.z; }
        V minus(V o) { return new V(x - o.x, y - o.y, z - o.z); }
        V scale(double k) { return new V(x * k, y * k, z * k); }
        V unit() { return scale(1 / Math.sqrt(dot(this))); }
    }

    interface Body { double hit(V dir); V normal(V at); }

    record Sphere(V centre, double radius) implements Body {
        public double hit(V d) { double b = d.dot(centre), q = b * b - centre.dot(centre) + radius * radius; return q < 0 ? Double.POSITIVE_INFINITY : b - Math.sqrt(q); }
        public V normal(V at) { return at.minus(centre).unit(); }
    }

    record Floor(double y) implements Body {
        public double hit(V d) { return d.y < 0 ? y / d.y : Double.POSITIVE_INFINITY; }
        public V normal(V at) { return new V(0, 1, 0); }
    }

    public static void main(String[] args) {
        List<Body> scene = List.of(new Sphere(new V(0, 0, 3), 1), new Floor(-1));
        V light = new V(-1, 1, -1).unit();
        int w = 40, h = 16;
        char[] image = new char[w * h];
        IntStream.range(0, w * h).parallel().forEach(p -> {
            V d = new V((p % w - w / 2) / 40.0, (h / 2 - p / w) / 20.0, 1).unit();
            Optional<Body> b = scene.stream().filter(o -> Double.isFinite(o.hit(d))).min(Comparator.comparingDouble(o -> o.hit(d)));
            image[p] = b.map(o -> ".,:+*#@".charAt((int) (Math.max(0, o.normal(d.scale(o.hit(d))).dot(light)) * 6.9))).orElse('`');
        });
        for (int y = 0; y < h; y++) System.out.println(String.valueOf(image, y * w, w));
    }
}
