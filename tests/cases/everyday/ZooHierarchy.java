import java.util.*;

abstract class Creature {
    private static int population;
    protected final String name;
    protected Creature(String name) { this.name = name; population++; }
    static int population() { return population; }
    abstract String sound();
    void speak() { System.out.println(name + " the " + getClass().getSimpleName().toLowerCase() + " says " + sound()); }
}

interface Pet { default String owner() { return "nobody"; } }

class Dog extends Creature implements Pet {
    Dog(String name) { super(name); }
    String sound() { return "Woof"; }
    public String owner() { return "Sam"; }
}

final class Puppy extends Dog {
    Puppy() { super("Bit"); }
    @Override String sound() { return super.sound().toLowerCase().repeat(2); }
}

class Lion extends Creature {
    Lion(String name) { super(name); }
    String sound() { throw new UnsupportedOperationException("asleep"); }
}

public class ZooHierarchy {
    public static void main(String[] args) {
        List<? extends Creature> zoo = Arrays.asList(new Dog("Rex"), new Puppy(), new Lion("Leo"));
        zoo.stream().filter(Pet.class::isInstance).map(Pet.class::cast).map(Pet::owner).forEach(System.out::println);
        try { zoo.forEach(Creature::speak); } catch (UnsupportedOperationException e) { System.out.println(e.getStackTrace()[0]); }
        System.out.println(Creature.population() + " " + (zoo.get(1) instanceof Dog) + " " + zoo.get(1).getClass().getSuperclass());
    }
}
