public class LowerCase {
    public static void main(string[] args) {
        system.out.println("hi");
        System.out.Println("hi");
        double root = math.sqrt(2);
        bool done = False;
    }
}
