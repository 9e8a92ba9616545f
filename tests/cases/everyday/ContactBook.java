import java.util.*;

class Contact implements Comparable<Contact> {
    private String first, last, phone;
    private static int count = 0;

    public Contact() { this("John", "Doe", null); }
    public Contact(String first, String last, String phone) {
        this.first = first; this.last = last; this.phone = phone;
        count++;
    }

    public static int getCount() { return count; }
    public String getPhone() { return phone; }
    public int compareTo(Contact o) {
        int c = last.compareToIgnoreCase(o.last);
        return c != 0 ? c : first.compareTo(o.first);
    }
    public String toString() { return last.toUpperCase() + ", " + first.charAt(0) + ". " + Objects.requireNonNullElse(phone, "(none)"); }
}

public class ContactBook {
    public static void main(String[] args) {
        Vector<Contact> book = new Vector<>();
        book.addElement(new Contact("Grace", "hopper", "555-0101"));
        book.add(new Contact());
        book.add(0, new Contact("Alan", "Turing", "555-0199"));
        Collections.sort(book);
        for (Enumeration<Contact> e = book.elements(); e.hasMoreElements(); ) System.out.println(e.nextElement());
        Hashtable<String, Contact> byPhone = new Hashtable<>();
        try {
            for (int i = book.size() - 1; i >= 0; i--) byPhone.put(book.get(i).getPhone().substring(4), book.elementAt(i));
        } catch (NullPointerException e) {
            System.out.println(e.getMessage());
        }
        System.out.println(byPhone + " " + Contact.getCount());
    }
}
