public class PointerHabits {
    public static void main(String[] args) {
        const int LIMIT = 10;
        unsigned int count = 0;
        int values[LIMIT];
        System.out.println(count);
    }
}
