public class InstanceFromMain {
    int visits;

    void greet(String name) {
        System.out.println("Hello, " + name);
    }

    public static void main(String[] args) {
        visits++;
        greet("Ada");
        this.greet("Bob");
    }
}
