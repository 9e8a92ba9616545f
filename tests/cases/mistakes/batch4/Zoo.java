import java.util.*;

public class Zoo {
    static abstract class Animal {
        protected abstract String sound();
        public void describe() { System.out.println(sound()); }
    }

    static class Cat extends Animal {
        private String sound() { return "meow"; }
        void purr() {}
    }

    static class Fish extends Animal {
        protected String sound(int volume) { return ""; }
    }

    public static void main(String[] args) {
        List<Cat> cats = new ArrayList<>();
        List<Animal> animals = cats;
        for (Cat c : animals) c.purr();
        Fish f = (Fish) cats.get(0);
        if (cats.get(0) instanceof Fish) System.out.println("odd");
    }
}
