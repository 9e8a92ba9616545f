record Person(String name, double kg, double m) {
    double bmi() { return kg / (m * m); }
}

String category(double bmi) {
    if (bmi < 18.5) return "underweight";
    else if (bmi < 25) return "normal";
    return bmi < 30 ? "overweight" : "obese";
}

void main() {
    Scanner in = new Scanner(System.in);
    List<Person> people = new ArrayList<>();
    while (in.hasNext()) people.add(new Person(in.next(), in.nextDouble(), in.nextInt() / 100.0));
    people.sort(Comparator.comparing(Person::bmi));
    for (Person p : people) System.out.println(p + " " + new DecimalFormat("0.0").format(p.bmi()) + " " + category(p.bmi()));
}
