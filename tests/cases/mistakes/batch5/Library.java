import java.util.ArrayList;
import java.util.List;

class Book {
    private String title;
    Book(String title) { this.title = title; }
    String getTitle() { return title; }
}

public class Library {
    List<Book> books = new ArrayList<>();

    Book find(String title) {
        for (Book b : books) {
            if (b.title.equals(title)) return title;
        }
        return null;
    }

    public static void main(String[] args) {
        books.add(new Book());
        Library.find("Emma");
        Magazine m = new Magazine();
    }
}
