class Person {
    String name;
    Person(String name) { this.name = name; }
    final String id() { return name; }
    static String kind() { return "person"; }
}

class Teacher extends Person {
}

class Pupil extends Person {
    int year;
    Pupil(String name, int year) {
        System.out.println(this.year);
        super(name);
    }
    String id() { return "p"; }
    String kind() { return "pupil"; }
    void rename(String name) { super(name); }
}
