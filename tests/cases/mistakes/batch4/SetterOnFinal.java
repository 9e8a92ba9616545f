public class SetterOnFinal {
    private final String id = "a1";
    private int age;

    public void setId(String id) { this.id = id; }

    public int setAge(int age) { this.age = age; }

    public void getAge() { return age; }

    public static int older() { return age + 1; }
}
