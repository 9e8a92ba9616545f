void main() {
    String name = IO.readLine("Name? ");
    int age = IO.readln("Age? ");
    IO.println("Hello", name);
    greet(name);
}

void greet(String name, int times) {
    for (var i = 0; i < times; i++) IO.println(name);
}
