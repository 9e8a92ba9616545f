import java.util.*;
import java.util.stream.IntStream;

// An object that escapes while its lock is eliminated, in straight code, at a merge or in a loop, gets a real lock.
// relocks: 1
public class EscapeWhileLocked {
    static final class Account {
        int balance;

        synchronized void add(int amount) { balance += amount; }
    }

    static int total;

    static synchronized void count(int amount) { total += amount; }

    public static void main(String[] args) {
        int n = 64;
        Account shared = new Account();
        Account[] kept = new Account[n];
        int[] out = new int[n];
        IntStream.range(0, n).parallel().forEach(i -> {
            Account own = new Account();
            synchronized (own) {
                for (int k = 0; k < 3; k++) own.add(k + i);
                if (i % 8 == 1) kept[i] = own;
                if (i % 8 == 2) {
                    Account either = i > 30 ? own : shared;
                    either.add(1);
                }
                if (i % 8 == 3) {
                    Account current = own;
                    for (int k = 0; k < i % 5; k++) current = new Account();
                    current.balance += 7;
                }
            }
            if (i % 8 == 4) count(i);
            own.add(1000);
            out[i] = own.balance;
        });
        System.out.println(Arrays.toString(out) + " " + shared.balance + " " + total + " " + kept[9].balance);
    }
}
