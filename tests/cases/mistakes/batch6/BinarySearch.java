public class BinarySearch {
    static int search(int[] a, int key) {
        int low = 0, high = a.length - 1;
        while (low <= high) {
            int mid = Math.floor((low + high) / 2);
            if (a[mid].equals(key)) return mid;
            if (a[mid].compareTo(key) < 0) low = mid + 1;
            else high = mid - 1;
        }
        return null;
    }
}
