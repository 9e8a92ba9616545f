import java.util.*;

public class GeneticAlgorithm {
    static final String TARGET = "EVOLVE ME";
    static final Random R = new Random(77);

    static char gene() { return R.nextInt(27) == 26 ? ' ' : (char) ('A' + R.nextInt(26)); }
    static long fitness(String s) { return java.util.stream.IntStream.range(0, s.length()).filter(i -> s.charAt(i) == TARGET.charAt(i)).count(); }

    public static void main(String[] args) {
        List<String> pop = new ArrayList<>();
        while (pop.size() < 40) {
            char[] g = new char[TARGET.length()];
            for (int i = 0; i < g.length; i++) g[i] = gene();
            pop.add(new String(g));
        }
        for (int gen = 0; gen <= 30; gen++) {
            pop.sort(Comparator.comparingLong(GeneticAlgorithm::fitness).reversed());
            if (gen % 10 == 0) System.out.println(gen + " " + pop.get(0));
            for (int i = 10; i < pop.size(); i++) {
                int cut = R.nextInt(TARGET.length());
                StringBuilder child = new StringBuilder().append(pop.get(R.nextInt(10)), 0, cut).append(pop.get(R.nextInt(10)).substring(cut));
                if (R.nextBoolean() || R.nextFloat() < 0.5f) child.setCharAt(R.nextInt(child.length()), gene());
                pop.set(i, child.toString());
            }
        }
    }
}
