import java.util.*;
import java.util.concurrent.*;

public class ConnectionPool {
    private final Semaphore free = new Semaphore(2, true);
    private final Queue<Integer> ids = new ConcurrentLinkedQueue<>(List.of(1, 2));

    class Lease implements AutoCloseable {
        final int id;
        Lease() throws TimeoutException, InterruptedException {
            if (!free.tryAcquire(20, TimeUnit.MILLISECONDS)) throw new TimeoutException("pool exhausted, permits=" + free.availablePermits());
            id = ids.remove();
        }
        @Override public void close() { ids.add(id); free.release(); System.out.println("released " + id); }
    }

    public static void main(String[] args) throws InterruptedException {
        ConnectionPool pool = new ConnectionPool();
        try (Lease a = pool.new Lease(); Lease b = pool.new Lease(); Lease c = pool.new Lease()) {
            System.out.println("unreachable");
        } catch (TimeoutException e) {
            System.out.println(e.getMessage());
        } finally {
            System.out.println(pool.ids);
        }
    }
}
