public class OwnException {
    static class TooCold {
        TooCold(String why) { super(why); }
    }

    static void heat(int degrees) throws TooCold {
        if (degrees < 0) throw new TooCold("brr");
        if (degrees > 99) throw IllegalStateException("boiling");
    }

    public static void main(String[] args) {
        try {
            heat(3);
        } catch (TooCold e) {
            System.out.println(e.getMessage());
        }
    }
}
