import java.util.*;

public class BankAccounts {
    static class InsufficientFundsException extends Exception {
        private final double shortfall;
        InsufficientFundsException(String message, double shortfall) {
            super(message);
            this.shortfall = shortfall;
        }
        double getShortfall() { return shortfall; }
    }

    static abstract class Account {
        private static int nextId = 1000;
        protected final int id = nextId++;
        protected double balance;
        protected final List<String> history = new ArrayList<>();

        void deposit(double amount) {
            if (amount <= 0) throw new IllegalArgumentException("Amount must be positive: " + amount);
            balance += amount;
            history.add(String.format("%-10s %10.2f", "deposit", amount));
        }

        void withdraw(double amount) throws InsufficientFundsException {
            if (amount > available()) throw new InsufficientFundsException("Account " + id + " is short", amount - available());
            balance -= amount;
            history.add(String.format("%-10s %10.2f", "withdraw", -amount));
        }

        double available() { return balance; }
        abstract void monthEnd();

        @Override
        public String toString() { return getClass().getSimpleName() + "#" + id + " $" + String.format("%,.2f", balance); }
    }

    static class Savings extends Account {
        void monthEnd() { deposit(balance * 0.035 / 12); }
    }

    static class Checking extends Account {
        @Override double available() { return super.available() + 500; }
        void monthEnd() { balance -= 4.99; }
    }

    public static void main(String[] args) {
        Account[] accounts = {new Savings(), new Checking()};
        for (Account a : accounts) {
            try {
                a.deposit(12500.75);
                a.withdraw(12800);
                a.deposit(-1);
            } catch (InsufficientFundsException e) {
                System.out.printf("%s by %.2f%n", e.getMessage(), e.getShortfall());
            } catch (IllegalArgumentException e) {
                System.out.println(e);
            } finally {
                a.monthEnd();
            }
            System.out.println(a);
            a.history.forEach(System.out::println);
        }
    }
}
