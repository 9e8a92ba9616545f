public class TrafficLight {
    enum Light { RED, AMBER, GREEN }

    static Light next(Light now) {
        switch (now) {
            case RED: return Light.GREEN;
            case GREEN: return Light.AMBER;
            case AMBER: return Light.RED;
        }
    }
}
