// Sumatra 17: scalar-replaced objects are rebuilt at forced deopts.
// force-deopt: 3
// expect: rebuilt_objects > 10
import java.util.stream.IntStream;

public class RebuiltVectors {
    static final class Vec {
        float x, y;

        Vec(float x, float y) {
            this.x = x;
            this.y = y;
        }

        void add(Vec other, float scale) {
            x += scale * other.x;
            y += scale * other.y;
        }
    }

    public static void main(String[] args) {
        float[] xs = new float[128], ys = new float[128], out = new float[128];
        for (int i = 0; i < xs.length; i++) {
            xs[i] = i * 37 % 101;
            ys[i] = i * 53 % 89;
        }
        IntStream.range(0, xs.length).parallel().forEach(i -> {
            Vec force = new Vec(0, 0);
            for (int j = 0; j < 8; j++) {
                Vec apart = new Vec(xs[j] - xs[i], ys[j] - ys[i]);
                force.add(apart, 1 / (1 + apart.x * apart.x + apart.y * apart.y + xs[j]));
            }
            out[i] = force.x - force.y;
        });
        System.out.println(java.util.Arrays.hashCode(out));
    }
}
