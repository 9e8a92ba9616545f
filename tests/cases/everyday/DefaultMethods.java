import java.util.*;

public class DefaultMethods {
    interface Swimmer { int SPEED = 3; default String move() { return "swims"; } }
    interface Flyer {
        default String move() { return verb(); }
        private String verb() { return "flies"; }
        static String wings() { return "two wings"; }
    }

    static class Animal {
        protected String name = "animal";
        Animal copy() { return new Animal(); }
        public String sound() { return "..."; }
    }

    static class Duck extends Animal implements Swimmer, Flyer {
        protected String name = "duck";
        @Override Duck copy() { return new Duck(); }
        @Override public String sound() { return super.sound() + "quack"; }
        public String move() { return Swimmer.super.move() + " and " + Flyer.super.move() + " at " + SPEED; }
    }

    static void change(int n, int[] a, String s, StringBuilder b) { n++; a[0]++; s += "!"; b.append("!"); }

    public static void main(String[] args) {
        Animal a = new Duck();
        System.out.println(a.name + " " + ((Duck) a).name + " " + a.copy().sound() + " " + ((Flyer) a).move() + " " + Flyer.wings());
        for (Class<?> c = a.getClass(); c != null; c = c.getSuperclass()) System.out.println(c.getName() + " " + Arrays.toString(c.getInterfaces()));
        int n = 1; int[] arr = {1}; String s = "s"; StringBuilder b = new StringBuilder("b");
        change(n, arr, s, b);
        System.out.println(n + " " + arr[0] + " " + s + " " + b);
        try { Duck d = (Duck) new Animal(); } catch (ClassCastException e) { System.out.println(e.getMessage().substring(0, e.getMessage().indexOf(" ("))); }
    }
}
