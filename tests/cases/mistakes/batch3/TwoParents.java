class Swimmer {}
class Runner {}

public class TwoParents extends Swimmer, Runner {
    public static void main(String[] args) {
    }
}
