class Account {
    private double balance;

    Account(double start) {
        balance = start;
    }

    private void audit() {}

    double getBalance() {
        return balance;
    }
}

public class BankAccount {
    public static void main(String[] args) {
        Account a = Account(100);
        a.balance += 5;
        a.audit();
        System.out.println(a.getBalance);
        System.out.println(Account.getBalance());
    }
}
