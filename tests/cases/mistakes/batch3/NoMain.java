int square(int n) {
    return n * n;
}

void Main() {
    IO.println(square(3));
    println("done");
}
