public class Temperatures {
    record Reading(String city, double degrees) {
        int samples;

        Reading {
            if (degrees < -273) throw new IllegalArgumentException();
        }
    }

    record Warm(String city) extends Reading {}
}
