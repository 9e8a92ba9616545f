public class ScriptHabits {
    public static void main(String[] args) {
        let name = "Ann";
        console.log(name);
        print("hello");
        var table = new Map();
        if (name.isEmpty) System.exit();
    }
}
