class Animal {
    private String name;
    Animal(String name) { this.name = name; }
    void speak() { System.out.println("..."); }
}

class Dog extends Animal {
    Dog(String name) {
        this.name = name;
    }

    @Override
    void speek() { System.out.println(name + " barks"); }
}

public class Pets {
    public static void main(String[] args) {
        Animal a = new Dog("Rex");
        Dog d = a;
        a.speek();
    }
}
