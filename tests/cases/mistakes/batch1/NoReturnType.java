public class NoReturnType {
    private int balance;

    public Account(int start) {
        balance = start;
    }

    public void deposit(amount) {
        balance += amount;
    }

    public static void main(String[] args) {
        deposit(int 5);
    }
}
