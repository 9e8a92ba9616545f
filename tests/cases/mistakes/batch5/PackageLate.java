import java.util.List;
package school.week1;

public class PackageLate {
    public static void main(String[] args) {
        System.out.println(List.of(1));
    }
}
