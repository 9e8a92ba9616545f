Public class CapitalKeywords {
    public Static void main(String[] args) {
        If (args.length == 0) {
            Return;
        }
    }
}
