class Student {
    private String name;
    private static int count;

    public Student(String name) {
        this.Name = name;
        this.count++;
    }

    public static String getName() {
        return this.name;
    }
}

public class StudentRecords {
    public static void main(String[] args) {
        Student s = new student("Ada");
        Student t = "Grace";
        System.out.println(Student.count);
    }
}
