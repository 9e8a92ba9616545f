import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;

class Student {
    private int id;
    private String name;
    private Map<String, Integer> marks = new HashMap<String, Integer>();

    public Student(int id, String name) { this.id = id; this.name = name; }
    public void addMark(String subject, int mark) {
        if (mark < 0 || mark > 100) throw new IllegalArgumentException("Invalid mark " + mark + " for " + name);
        marks.put(subject, mark);
    }
    public double getAverage() {
        int total = 0;
        for (int m : marks.values()) total += m;
        return (double) total / marks.size();
    }
    public String toString() { return "Student{id=" + id + ", name='" + name + '\'' + ", marks=" + marks + '}'; }
}

public class StudentRecords {
    public static void main(String[] args) {
        ArrayList<Student> students = new ArrayList<>();
        String[] names = {"Priya", "Chen", "Olu", "Marta"}, subjects = {"Maths", "Physics", "History"};
        for (int i = 0; i < names.length; i++) {
            Student s = new Student(i + 1, names[i]);
            try {
                for (int j = 0; j < i; j++) s.addMark(subjects[j], 55 + 17 * i - 9 * j);
            } catch (IllegalArgumentException e) {
                System.out.println("Error: " + e.getMessage());
            }
            students.add(s);
        }
        Collections.sort(students, Comparator.comparingDouble(Student::getAverage).reversed());
        for (Student s : students) System.out.println(s + " avg=" + s.getAverage());
    }
}
