import java.util.*;
import java.util.stream.*;

public class SqlBuilder {
    static abstract class Base<B extends Base<B>> {
        protected final List<String> where = new ArrayList<>();
        protected abstract B self();
        B where(String column, Object value) { where.add(column + (value == null ? " IS NULL" : value instanceof Collection<?> c ? " IN " + literal(c) : " = " + literal(value))); return self(); }
    }

    static String literal(Object v) {
        return switch (v) {
            case CharSequence s -> "'" + s.toString().replace("'", "''") + "'";
            case Collection<?> c -> c.stream().map(SqlBuilder::literal).collect(Collectors.joining(", ", "(", ")"));
            case Boolean b -> b ? "TRUE" : "FALSE";
            case UUID id -> literal(id.toString());
            default -> v.toString();
        };
    }

    static class Select extends Base<Select> {
        private final String[] columns; private OptionalInt limit = OptionalInt.empty();
        Select(String... columns) { this.columns = columns; }
        protected Select self() { return this; }
        Select limit(int n) { limit = OptionalInt.of(n); return this; }
        public String toString() {
            StringBuilder sb = new StringBuilder("SELECT ").append(columns.length == 0 ? "*" : String.join(", ", columns)).append(" WHERE ").append(String.join(" AND ", where));
            limit.ifPresent(n -> sb.append(" LIMIT ").append(n));
            return sb.toString();
        }
    }

    public static void main(String[] args) {
        System.out.println(new Select("id", "name").where("name", "O'Neil").where("age", List.of(1, 2.5f)).where("gone", null).where("id", new UUID(42, 7)).limit(10));
    }
}
