import java.util.*;

public class Permissions {
    enum Right { READ, WRITE, EXECUTE }

    static EnumSet<Right> decode(int bits) {
        EnumSet<Right> set = EnumSet.noneOf(Right.class);
        for (Right r : Right.values()) if ((bits & 4 >> r.ordinal()) != 0) set.add(r);
        return set;
    }

    public static void main(String[] args) {
        int mode = Integer.parseInt("754", 8);
        Map<String, Set<Right>> who = new LinkedHashMap<>();
        String[] names = {"other", "group", "owner"};
        for (int i = 2; i >= 0; i--) who.put(names[i], Collections.unmodifiableSet(decode(mode >> 3 * i)));
        System.out.println(who);
        EnumSet<Right> common = EnumSet.allOf(Right.class);
        who.values().forEach(common::retainAll);
        System.out.println(common + " " + who.get("group").containsAll(EnumSet.of(Right.READ, Right.EXECUTE)) + " " + common.equals(Set.of(Right.READ)));
        who.replaceAll((k, v) -> EnumSet.complementOf(EnumSet.copyOf(v)));
        who.entrySet().removeIf(e -> e.getValue().isEmpty());
        System.out.println(who);
    }
}
