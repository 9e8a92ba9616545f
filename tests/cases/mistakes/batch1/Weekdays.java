public class Weekdays {
    enum Day { MON, TUE, WED }

    static int hours(Day day) {
        return switch (day) {
            case MON -> 8;
            case TUE -> 6;
        };
    }

    public static void main(String[] args) {
        switch (args.length) {
            case 1: System.out.println("one"); break;
            case 1: System.out.println("again"); break;
        }
    }
}
