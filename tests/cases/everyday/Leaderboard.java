import java.util.*;
import java.util.stream.*;

public class Leaderboard {
    static class Team {
        String name; int won, drawn, goals;
        Team(String name) { this.name = name; }
        int getPoints() { return 3 * won + drawn; }
    }

    public static void main(String[] args) {
        Scanner results = new Scanner("Lions 3:1 Bears;Owls 2:2 Lions;Bears 0:1 Owls;Foxes 4:0 Owls").useDelimiter("[ :;]");
        Map<String, Team> table = new HashMap<>();
        while (results.hasNext()) {
            Team home = table.computeIfAbsent(results.next(), Team::new);
            int a = results.nextInt(), b = results.nextInt();
            Team away = table.computeIfAbsent(results.next(), Team::new);
            home.goals += a - b; away.goals -= a - b;
            if (a == b) { home.drawn++; away.drawn++; } else (a > b ? home : away).won++;
        }
        List<Team> teams = new ArrayList<>(table.values());
        Collections.sort(teams, new Comparator<Team>() {
            @Override public int compare(Team x, Team y) { return x.getPoints() != y.getPoints() ? y.getPoints() - x.getPoints() : y.goals - x.goals; }
        });
        for (ListIterator<Team> it = teams.listIterator(); it.hasNext(); ) {
            Team t = it.next();
            System.out.println(String.format("%1$d. %2$-6s %3$2d pts %4$+d", it.nextIndex(), t.name, t.getPoints(), t.goals));
        }
    }
}
