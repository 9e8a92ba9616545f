public class Withdrawals {
    static class Overdrawn extends Exception {
        Overdrawn(String message) { super(message); }
    }

    static int withdraw(int balance, int amount) throws Overdrawn {
        if (amount > balance) {
            throw new Overdrawn("too much");
            return balance;
        }
        return balance - amount;
    }

    public static void main(String[] args) {
        int left = withdraw(10, 5);
        try {
            left = withdraw(left, 50);
        } catch (RuntimeException e) {
            System.out.println(e.getMessage());
        }
    }
}
