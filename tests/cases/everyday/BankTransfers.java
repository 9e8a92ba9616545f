import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.*;

public class BankTransfers {
    private final long[] accounts = new long[5];
    private final Lock lock = new ReentrantLock();
    private final Condition funds = lock.newCondition();

    void transfer(int from, int to, long amount) throws InterruptedException {
        lock.lockInterruptibly();
        try {
            while (accounts[from] < amount) funds.await();
            accounts[from] -= amount;
            accounts[to] += amount;
            funds.signalAll();
        } finally {
            lock.unlock();
        }
    }

    public static void main(String[] args) throws Exception {
        BankTransfers bank = new BankTransfers();
        bank.accounts[0] = 100;
        CountDownLatch start = new CountDownLatch(1);
        List<FutureTask<String>> tasks = new ArrayList<>();
        for (int i = 3; i >= 0; i--) {
            int from = i;
            FutureTask<String> task = new FutureTask<>(() -> { start.await(); bank.transfer(from, from + 1, 100 - 10 * from); return Thread.currentThread().getName(); });
            tasks.add(task);
            Thread t = new Thread(task);
            t.setDaemon(true);
            t.setPriority(Thread.MAX_PRIORITY);
            t.start();
        }
        start.countDown();
        for (var t : tasks) System.out.print(t.get(5, TimeUnit.SECONDS) + " ");
        System.out.println(Arrays.toString(bank.accounts));
    }
}
