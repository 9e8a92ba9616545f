import java.util.*;

public class RockPaperScissors {
    enum Move {
        ROCK, PAPER, SCISSORS;
        boolean beats(Move o) { return (ordinal() - o.ordinal() + 3) % 3 == 1; }
        @Override public String toString() { return name().charAt(0) + name().substring(1).toLowerCase(); }
    }

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        Random random = new Random(3);
        int wins = 0, games = 0;
        for (String line; !(line = sc.nextLine().trim()).equalsIgnoreCase("quit"); ) {
            Move mine;
            try { mine = Move.valueOf(line.toUpperCase()); } catch (IllegalArgumentException e) { System.out.println("Choose from " + Arrays.toString(Move.values())); continue; }
            Move theirs = Move.values()[random.nextInt(3)];
            games++;
            if (mine.beats(theirs)) wins++;
            System.out.println(mine + " vs " + theirs + ": " + (mine == theirs ? "tie" : mine.beats(theirs) ? "win" : "loss"));
        }
        System.out.printf("Won %d of %d (%.0f%%)\n", wins, games, wins * 100f / games);
    }
}
