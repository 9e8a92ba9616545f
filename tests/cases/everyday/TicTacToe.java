import java.util.*;

public class TicTacToe {
    static char[] b = "         ".toCharArray();
    static final int[][] LINES = {{0,1,2},{3,4,5},{6,7,8},{0,3,6},{1,4,7},{2,5,8},{0,4,8},{2,4,6}};

    static char winner() {
        for (int[] l : LINES) if (b[l[0]] != ' ' && b[l[0]] == b[l[1]] && b[l[1]] == b[l[2]]) return b[l[0]];
        return new String(b).contains(" ") ? '?' : '-';
    }

    static int minimax(char turn, int[] best) {
        char w = winner();
        if (w != '?') return w == 'O' ? 1 : w == 'X' ? -1 : 0;
        int score = turn == 'O' ? Integer.MIN_VALUE : Integer.MAX_VALUE;
        for (int i = 0; i < 9; i++) {
            if (b[i] != ' ') continue;
            b[i] = turn;
            int s = minimax((char) ('X' + 'O' - turn), null);
            b[i] = ' ';
            if (turn == 'O' ? s > score : s < score) {
                score = s;
                if (best != null) best[0] = i;
            }
        }
        return score;
    }

    public static void main(String[] args) {
        try (Scanner sc = new Scanner(System.in)) {
            do {
                System.out.print("Your move: ");
                try {
                    int move = sc.nextInt();
                    if (b[move] != ' ') throw new IllegalStateException("taken");
                    b[move] = 'X';
                } catch (InputMismatchException e) {
                    System.out.println("'" + sc.next() + "' is not a number");
                    continue;
                } catch (ArrayIndexOutOfBoundsException | IllegalStateException e) {
                    System.out.println(e.getMessage());
                    continue;
                }
                int[] best = {-1};
                minimax('O', best);
                if (best[0] >= 0) b[best[0]] = 'O';
                System.out.println(String.valueOf(b).replaceAll("(...)", "[$1]"));
            } while (winner() == '?' && sc.hasNext());
        }
        System.out.println("Result: " + winner());
    }
}
