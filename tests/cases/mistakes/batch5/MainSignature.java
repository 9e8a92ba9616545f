public class MainSignature {
    public static main(String[] args) {
        System.out.println("hi");
    }

    void static helper() {
    }

    public int count {
        return 0;
    }
}
