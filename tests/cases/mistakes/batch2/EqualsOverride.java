public class EqualsOverride implements Comparable<EqualsOverride> {
    int id;

    @Override
    public boolean equals(EqualsOverride other) { return id == other.id; }

    String toString() { return "#" + id; }

    public long hashCode() { return id; }

    public int compareTo(Object other) { return 0; }
}
