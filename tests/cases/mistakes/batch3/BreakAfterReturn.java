public class BreakAfterReturn {
    static String name(int day) {
        switch (day) {
            case 1:
                return "Monday";
                break;
            case 2:
                return "Tuesday";
        }
    }

    static int find(int[] a, int key) {
        for (int i = 0; i < a.length; i++) {
            if (a[i] == key) return i;
            else return -1;
        }
    }
}
