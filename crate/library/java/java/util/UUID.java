package java.util;

public final class UUID implements Comparable<UUID> {
    private final long high, low;

    public UUID(long high, long low) {
        this.high = high;
        this.low = low;
    }

    public static UUID randomUUID() {
        Random random = new Random();
        return new UUID(random.nextLong() & ~0xf000 | 0x4000, random.nextLong() >>> 2 | Long.MIN_VALUE);
    }

    public static UUID fromString(String text) {
        if (text.split("-").length != 5) throw new IllegalArgumentException("Invalid UUID string: " + text);
        String digits = text.replace("-", "");
        return new UUID(
                Long.parseUnsignedLong(digits.substring(0, 16), 16), Long.parseUnsignedLong(digits.substring(16), 16));
    }

    public long getMostSignificantBits() { return high; }
    public long getLeastSignificantBits() { return low; }
    public int version() { return (int) high >> 12 & 15; }
    public int hashCode() { return Long.hashCode(high ^ low); }
    public boolean equals(Object other) { return other instanceof UUID && compareTo((UUID) other) == 0; }

    public int compareTo(UUID other) {
        return high != other.high ? Long.compare(high, other.high) : Long.compare(low, other.low);
    }

    public String toString() {
        StringBuilder text = new StringBuilder(String.format("%016x%016x", high, low));
        for (int at = 20; at >= 8; at -= 4) text.insert(at, '-');
        return text.toString();
    }
}
