public class Employees {
    static class Employee {
        protected String name;
        Employee(String name) { this.name = name; }
        public double pay() { return 100; }
    }

    static class Manager extends Employee {
        Manager(String name, int reports) { super(name, reports); }
        public int pay() { return super.pay() * 2; }
    }

    static final class Intern extends Employee {
        Intern() { }
    }

    static class Trainee extends Intern { }
}
