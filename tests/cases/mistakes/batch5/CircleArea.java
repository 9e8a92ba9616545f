public class CircleArea {
    public static void main(String[] args) {
        final double PI = 3.14;
        double radius = "2.5";
        PI = Math.PI();
        double area = PI * pow(radius, 2);
        System.out.println("Area: ", area);
    }
}
