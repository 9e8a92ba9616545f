public class EnumSlips {
    enum Size {
        SMALL(1), LARGE;

        final int litres;

        public Size(int litres) { this.litres = litres; }
    }

    public static void main(String[] args) {
        Size s = new Size(3);
        Size t = SMALL;
        Size u = "LARGE";
        if (s == 1) System.out.println(Size.MEDIUM);
        if (s > t) System.out.println(s.values);
    }
}
