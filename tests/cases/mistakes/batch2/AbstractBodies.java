abstract class Vehicle {
    abstract int wheels() { return 4; }
    void honk();
}

class Bike {
    abstract void ring();
}

interface Flyer {
    void fly() { System.out.println("up"); }
}

class Plane extends Flyer {
}

class Car implements Vehicle {
}
