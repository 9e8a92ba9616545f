public class Constants {
    static final int LIMIT = 10;
    final String name;

    Constants() {
    }

    public static void main(String[] args) {
        LIMIT = 20;
        final int tries = 3;
        tries++;
    }
}
