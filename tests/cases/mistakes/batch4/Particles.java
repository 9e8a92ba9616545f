import java.util.stream.IntStream;

record Particle(double x, double v) {}

void main() {
    var particles = new Particle[256];
    double dt = 0.1;
    for (int step = 0; step < 10; step++) {
        IntStream.range(0, particles.length).parallel().forEach(i -> {
            Particle p = particles[i];
            particles[i] = new Particle(p.x() + p.v() * dt, p.v());
        });
        dt /= 2;
    }
    int hits;
    IntStream.range(0, 4).parallel().forEach(i -> hits++);
}
