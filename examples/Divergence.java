import java.util.stream.IntStream;

public class Divergence {
    public static void main(String[] args) {
        int[] out = new int[256], odd = new int[256];
        IntStream.range(0, 256).parallel().forEach(i -> {
            int v;
            if (i % 2 == 0) {
                v = i / 2;
            } else {
                v = 3 * i + 1;
                odd[i] = v;
            }
            try {
                out[i] = 1000 / (v - 304);
            } catch (ArithmeticException e) {
                out[i] = -1;
            }
        });
        System.out.println(out[100] + " " + out[101] + " " + out[255]);
    }
}

/* Lesson 9: Divergence and never-ran work-items

A GPU runs work-items in groups of 64, called wavefronts. All 64 lanes execute the same instruction at
the same time. At an `if`, the wavefront runs both sides in turn, and a mask switches off the lanes that
belong to the other side. Turn on Fine steps to watch the mask change.

When work-item 101 deoptimizes, the rest of its wavefront carries on. But wavefronts that have not started
yet see that a deopt occurred, and give up at once. They are the never-ran work-items on the map.

Project Sumatra ran all of those on one CPU thread. We send them to the GPU again; see the Timeline tab.

Question: Why not let the later wavefronts run?

Answer: Each might deoptimize too, and Sumatra's buffer only had room for as many records as there are
work-items under way at once. Stopping new ones meant that it could not overflow. It also lets us compile
the kernel again before they run.

Try: Change 304 to 124, so that two work-items in different wavefronts fail.
*/
