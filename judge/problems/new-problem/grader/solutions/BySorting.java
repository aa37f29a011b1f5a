class Solution {
    static int median(int[] a) {
        java.util.Arrays.sort(a);
        return a[a.length / 2];
    }
}
