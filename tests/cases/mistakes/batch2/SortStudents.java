import java.util.*;

public class SortStudents {
    static class Student {
        String name;
        double gpa;
    }

    public static void main(String[] args) {
        List<Student> all = new ArrayList<>();
        Collections.sort(all);
        all.sort((a, b) -> a.gpa - b.gpa);
        all.sort(Comparator.comparing(s -> s.name).reversed());
        Arrays.sort(new int[] {2, 1}, Collections.reverseOrder());
    }
}
