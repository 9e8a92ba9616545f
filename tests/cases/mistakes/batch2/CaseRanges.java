public class CaseRanges {
    public static void main(String[] args) {
        int score = 85;
        switch (score) {
            case >= 90:
                System.out.println("A");
                break;
            default
                System.out.println("B");
        }
    }
}
