public class Planets {
    enum Planet {
        MERCURY(3.3e23), EARTH(5.9e24);

        private final float mass;

        Planet(float mass) { this.mass = mass; }
    }

    public static void main(String[] args) {
        for (Planet p : Planet) System.out.println(p);
        Planet home = Planet.Earth;
        int index = Planet.EARTH;
        switch (home) {
            case "EARTH" -> System.out.println("home");
            case PLUTO -> System.out.println("no");
        }
    }
}
