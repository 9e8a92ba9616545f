import java.util.Scanner;

public class GradeBook {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.print("How many students? ");
        int n = in.nextInt();
        in.nextLine();
        String[] names = new String[n];
        double[][] scores = new double[n][3];
        for (int i = 0; i < n; i++) {
            names[i] = in.nextLine().trim();
            for (int j = 0; j < 3; j++) {
                while (!in.hasNextDouble()) System.out.println("Not a number: " + in.next());
                scores[i][j] = in.nextDouble();
            }
            if (in.hasNextLine()) in.nextLine();
        }
        for (int i = 0; i < n; i++) {
            double sum = 0;
            for (double s : scores[i]) sum += s;
            double avg = sum / 3;
            char grade = avg >= 90 ? 'A' : avg >= 80 ? 'B' : avg >= 70 ? 'C' : 'F';
            System.out.println(names[i] + "\t" + avg + "\t" + Math.round(avg * 100) / 100.0 + "\t" + grade);
        }
        in.close();
    }
}
