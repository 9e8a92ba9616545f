public class SwitchSlips {
    public static void main(String[] args) {
        double price = 1.5;
        switch (price) {
            case 1.5: System.out.println("cheap");
        }
        int limit = 3;
        switch (args.length) {
            case limit: System.out.println("full"); break;
            case "none": System.out.println("empty"); break;
        }
        if (limit > 2) break;
    }
}
