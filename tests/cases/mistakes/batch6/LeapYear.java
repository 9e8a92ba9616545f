public class LeapYear {
    static boolean isLeap(int year) {
        if (year % 400 == 0) return true;
        if (year % 100 == 0) return false;
        if (year % 4 == 0) return true;
    }

    public static void main(String[] args) {
        boolean leap;
        while (args.length > 0) leap = isLeap(2024);
        if (leap) System.out.println("leap");
    }
}
