int median(int n, int a[]);
