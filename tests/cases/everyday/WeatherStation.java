import java.util.*;

public class WeatherStation {
    interface Observer<T> { void update(T value); }

    static class Subject<T> {
        private final List<Observer<? super T>> observers = new ArrayList<>();
        void attach(Observer<? super T> o) { observers.add(o); }
        void detach(Observer<? super T> o) { observers.remove(o); }
        protected void publish(T value) { for (var o : List.copyOf(observers)) o.update(value); }
    }

    public static void main(String[] args) {
        var sensor = new Subject<Double>();
        var stats = new DoubleSummaryStatistics();
        var alarm = new Observer<Number>() {
            int fired;
            public void update(Number n) { if (n.intValue() >= 30 && ++fired == 2) { System.out.println("ALARM " + n); sensor.detach(this); } }
        };
        sensor.attach(stats::accept);
        sensor.attach(alarm);
        for (double t : new double[] {21.4, 30.1, 28.75, 33.3, 35}) sensor.publish(t);
        System.out.println(stats + " " + alarm.fired);
    }
}
