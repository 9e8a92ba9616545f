import java.util.concurrent.locks.LockSupport;

/** Parks thread "worker" below a C2 frame that holds three Java frames. */
public class Victim {
    static final class Point { int x; long y; double z; String tag; }
    static volatile boolean hold;
    static volatile long sink;

    /** Never compiled, so there is an interpreted frame below the C2 one. */
    static int block(int ticket, long stamp) {
        double ratio = ticket / 4.0;
        while (hold) LockSupport.park();
        return ticket + (int) stamp + (int) ratio;
    }

    static long inner(Point p, int depth) {
        float scale = depth * 0.25f;
        long mixed = p.y ^ depth;
        int answer = block(depth + 1, mixed);
        return answer + mixed + (long) scale + depth + p.x;
    }

    static long middle(int id, long balance, double rate, String name) {
        Point p = new Point();
        p.x = id * 2; p.y = balance + 1; p.z = rate * 2; p.tag = name;
        long result;
        synchronized (p) { result = inner(p, id + 7); }
        return result + p.y + (long) p.z + p.tag.length() + id;
    }

    static long outer(int id, long balance, double rate, String name, int[] history) {
        int unused = id * 1000;
        int limit = 42;
        double pi = Math.PI;
        long result = middle(id, balance, rate, name);
        return result + id + balance + (long) (rate * pi) + limit + name.length() + history[0];
    }

    /** Never compiled, so there is an interpreted frame above the C2 one. */
    static void work() {
        int[] history = {11, 22, 33};
        int rounds = 30000;
        for (int i = 0; i < rounds; i++) sink += outer(i, i * 3L, i * 0.5, "warm", history);
        hold = true;
        sink += outer(1234, 9876543210123L, 2.75, "alice", history);
    }

    public static void main(String[] args) throws Exception {
        Thread worker = new Thread(Victim::work, "worker");
        worker.setDaemon(true);
        worker.start();
        while (worker.getState() != Thread.State.WAITING) Thread.sleep(20);
        System.out.println("ready");
        System.in.read();
    }
}

/* Lesson 12: A real JVM's frame

Nothing here is simulated. These bytes come from a core file of HotSpot (JDK 25, x86-64). A thread was
paused inside `outer`, which the C2 compiler had compiled with `middle` and `inner` inlined.

The record holds that one machine frame: the register `rbp`, and the words from its stack pointer, `sp`, up.
The debug info is C2's own. The same decoder and the same rebuild make three interpreter frames of them.

You have seen all of it before: constants, dead locals, a virtual object and an eliminated lock.

Question: Why is `balance` dead in `middle`, but there in `outer`?

Answer: `outer` reads its `balance` again after the call. `middle` never does, so C2 kept no Location for that
copy, though the very same value is at hand.

Try: Select the field `y` of the Point, the only value in a register. For a JVM of your own, run `deoptscope
core` with `--export`, and open the folder here.
*/
