import java.util.ArrayDeque;
import java.util.stream.IntStream;

// Locks, waits and turns. The output does not depend on the schedule.
public class Threads {
    static final ArrayDeque<Integer> queue = new ArrayDeque<>();
    static volatile boolean flag;
    static long total;

    static class Slow {
        static int value;
        static { for (int i = 0; i < 100_000; i++) value = read() + 1; }
    }

    static int read() { return Slow.value; }
    static synchronized void add(int n) { long old = total; for (int i = 0; i < 5; i++) old += n; total = old; }

    static Thread start(Runnable task) {
        Thread thread = new Thread(task);
        thread.start();
        return thread;
    }

    static void produce() {
        for (int i = 1; i <= 50; i++) {
            synchronized (queue) {
                synchronized (queue) {
                    try {
                        while (queue.size() == 2) queue.wait();
                    } catch (InterruptedException e) {
                        return;
                    }
                    queue.add(i);
                    queue.notifyAll();
                }
            }
        }
    }

    public static void main(String[] args) throws Exception {
        Thread[] workers = new Thread[3];
        int[] seen = new int[3];
        for (int w = 0; w < 3; w++) {
            int own = w;
            workers[w] = start(() -> {
                seen[own] = read();
                IntStream.range(0, 3000).parallel().forEach(Threads::add);
            });
        }
        for (Thread worker : workers) worker.join();
        System.out.println(total + " " + seen[0] + " " + seen[1] + " " + seen[2]);

        start(Threads::produce);
        int sum = 0;
        for (int i = 0; i < 50; i++) {
            synchronized (queue) {
                while (queue.isEmpty()) queue.wait();
                sum += queue.poll();
                queue.notifyAll();
            }
        }
        System.out.println(sum);

        Thread sleeper = start(() -> {
            try {
                Thread.sleep(1_000_000);
            } catch (InterruptedException e) {
                flag = true;
            }
        });
        Thread.sleep(20);
        sleeper.interrupt();
        IntStream.range(0, 2).parallel().forEach(i -> { while (!flag) Thread.onSpinWait(); });

        Thread daemon = new Thread(() -> { while (flag) Thread.yield(); });
        daemon.setDaemon(true);
        daemon.start();
        Thread main = Thread.currentThread();
        start(() -> {
            try {
                main.join();
            } catch (InterruptedException e) {
                return;
            }
            System.out.println("after main");
        });
        System.out.println("main ends");
    }
}
