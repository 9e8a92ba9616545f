import java.util.stream.IntStream;

public class EliminatedLocks {
    static class Account {
        int balance;

        synchronized void split(int ways) {
            balance = balance / ways;
        }
    }

    public static void main(String[] args) {
        int[] left = new int[64];
        IntStream.range(0, 64).parallel().forEach(i -> {
            Account account = new Account();
            account.balance = 1000 + i;
            try {
                account.split(i - 30);
            } catch (ArithmeticException e) {
                System.out.println(i + " keeps " + account.balance);
            }
            left[i] = account.balance;
        });
    }
}

/* Lesson 7: Eliminated locks

`split` is `synchronized`, so it should lock its Account. But no other thread can ever see that Account, so
the compiler removes the lock, along with the object itself.

Work-item 30 deoptimizes in the middle of `split`. The interpreter will unlock the Account on its way out
of the method, so it has to be locked by then.

The ScopeDesc lists the monitor and marks it as eliminated. The rebuild allocates the object, and then
takes the lock that the GPU never took.

Question: What would happen if the rebuild forgot to lock it?

Answer: Leaving `split` would unlock an object that is not locked, and the program would get an
IllegalMonitorStateException that its source cannot explain.

Try: Wrap the call in `synchronized (account) { ... }`. Each of the two frames then has a monitor.
*/
