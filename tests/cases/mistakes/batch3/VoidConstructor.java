public class VoidConstructor {
    String title;

    public void VoidConstructor(String title) {
        this.title = title;
    }

    public static void main(String[] args) {
        VoidConstructor book = new VoidConstructor("Emma");
        System.out.println(book.Title);
    }
}
