import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.*;

public class LibraryCatalog {
    static class Book {
        private final String isbn, title;
        private LocalDate due;

        Book(String isbn, String title) { this.isbn = isbn; this.title = title; }
        public String getTitle() { return title; }
        public Optional<LocalDate> getDue() { return Optional.ofNullable(due); }
        @Override public boolean equals(Object o) { return o instanceof Book b && isbn.equals(b.isbn); }
        @Override public int hashCode() { return isbn.hashCode(); }
        @Override public String toString() { return '"' + title + '"'; }
    }

    static class NotAvailableException extends RuntimeException {
        NotAvailableException(Book b) { super(b + " is out until " + b.getDue().map(LocalDate::toString).orElse("?")); }
    }

    public static void main(String[] args) {
        Set<Book> books = new HashSet<>(Arrays.asList(new Book("978-0", "Dune"), new Book("978-1", "Emma"), new Book("978-0", "Dune again"), new Book("979-5", "Ulysses")));
        LocalDate today = LocalDate.parse("2024-02-20");
        for (String wanted : new String[] {"dune", "EMMA", "Dune", "Odyssey"}) {
            try {
                Book b = books.stream().filter(x -> x.getTitle().equalsIgnoreCase(wanted)).findFirst().orElseThrow(() -> new NoSuchElementException(wanted));
                if (b.due != null) throw new NotAvailableException(b);
                b.due = today.plusDays(14);
                System.out.println(b + " due " + b.due.getDayOfWeek() + ", fine by April: " + ChronoUnit.DAYS.between(b.due, LocalDate.of(2024, 4, 1)) * 0.15);
            } catch (RuntimeException e) {
                System.out.println(e);
            }
        }
        System.out.println(books);
    }
}
