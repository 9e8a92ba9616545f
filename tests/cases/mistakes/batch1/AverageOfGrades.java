public class AverageOfGrades {
    public static void main(String[] args) {
        int[] grades = {90, 72, 85};
        int total = 0;
        for (int i = 0; i < grades.length(); i++) {
            total += grades[i];
        }
        int average = total / 3.0;
        float share = 0.5;
        System.out.println("Average: " + averge);
    }
}
