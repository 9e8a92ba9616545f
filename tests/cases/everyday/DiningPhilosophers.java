import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.locks.*;

public class DiningPhilosophers {
    private static volatile boolean open = true;

    public static void main(String[] args) throws InterruptedException {
        Lock[] forks = new Lock[5];
        Arrays.setAll(forks, i -> new ReentrantLock(true));
        AtomicIntegerArray meals = new AtomicIntegerArray(5);
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < 5; i++) {
            int id = i;
            threads.add(Thread.ofVirtual().name("philosopher-" + id).start(() -> {
                while (open && meals.get(id) < 20) {
                    Lock first = forks[Math.min(id, (id + 1) % 5)], second = forks[Math.max(id, (id + 1) % 5)];
                    first.lock();
                    try {
                        if (second.tryLock(1, TimeUnit.SECONDS)) {
                            try {
                                meals.incrementAndGet(id);
                                TimeUnit.MILLISECONDS.sleep(ThreadLocalRandom.current().nextInt(2));
                            } finally {
                                second.unlock();
                            }
                        }
                    } catch (InterruptedException e) {
                        return;
                    } finally {
                        first.unlock();
                    }
                }
            }));
        }
        for (Thread t : threads) t.join();
        System.out.println(meals + " " + threads.get(2).getName());
    }
}
