import java.util.*;
import java.util.stream.*;

public class CourseRegistry {
    static class CourseFullException extends Exception {
        CourseFullException(String code, int place) { super(String.format("%s is full; you are number %d in the queue", code, place)); }
    }

    static class Course {
        final String code; final int capacity;
        final Set<String> enrolled = new LinkedHashSet<>();
        final Queue<String> waiting = new LinkedList<>();
        Course(String code, int capacity) { this.code = code; this.capacity = capacity; }

        void enrol(String s) throws CourseFullException {
            if (enrolled.size() < capacity) { enrolled.add(s); return; }
            waiting.add(s);
            throw new CourseFullException(code, waiting.size());
        }

        void drop(String s) { if (enrolled.remove(s) && !waiting.isEmpty()) enrolled.add(waiting.poll()); }
    }

    public static void main(String[] args) {
        Map<String, Course> courses = Stream.of(new Course("CS101", 2), new Course("MA201", 3)).collect(Collectors.toMap(c -> c.code, c -> c));
        for (String s : "ana ben cal dee".split(" "))
            for (Course c : courses.values())
                try { c.enrol(s); } catch (CourseFullException e) { System.out.println(s + ": " + e.getMessage()); }
        courses.get("CS101").drop("ana");
        courses.forEach((k, c) -> System.out.println(k + " " + c.enrolled + " " + c.waiting));
    }
}
