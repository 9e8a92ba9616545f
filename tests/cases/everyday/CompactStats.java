static double median(List<Double> xs) {
    var sorted = xs.stream().sorted().toList();
    int m = sorted.size() / 2;
    return sorted.size() % 2 == 1 ? sorted.get(m) : (sorted.get(m - 1) + sorted.get(m)) / 2;
}

void main(String[] args) {
    var xs = new ArrayList<Double>();
    for (String line; (line = IO.readln()) != null; ) Arrays.stream(line.split("[,;]")).map(String::strip).filter(s -> !s.isEmpty()).map(Double::valueOf).forEach(xs::add);
    IO.println("median " + median(xs));
    IO.println(xs.stream().gather(Gatherers.scan(() -> 0.0, Double::sum)).toList());
    IO.println(xs.stream().gather(Gatherers.windowFixed(3)).map(w -> new BigDecimal(Collections.max(w)).setScale(1, RoundingMode.FLOOR)).toList());
}
