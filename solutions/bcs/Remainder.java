// Lays each piece on the figure in every way, and looks for what remains among the later pieces.
import java.io.BufferedReader;
import java.io.FileReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;

public class Remainder {
    // A cell is row * STRIDE + column. Rows this far apart never shift into one another.
    private static final int STRIDE = 100;

    private static List<Integer> readGrid(BufferedReader in, int n) throws IOException {
        List<Integer> cells = new ArrayList<>();
        for (int row = 0; row < n; row++) {
            String line = in.readLine();
            for (int column = 0; column < n; column++) {
                if (line.charAt(column) == '#') cells.add(row * STRIDE + column);
            }
        }
        return cells;
    }

    /** The shape, shifted so that its first cell is the given one. */
    private static List<Integer> startingAt(List<Integer> shape, int start) {
        List<Integer> moved = new ArrayList<>();
        for (int cell : shape) moved.add(cell - shape.get(0) + start);
        return moved;
    }

    private static boolean rebuilds(List<Integer> figure, List<Integer> a, List<Integer> b) {
        if (a.size() + b.size() != figure.size()) return false;
        for (int start : figure) {
            List<Integer> rest = new ArrayList<>(figure);
            rest.removeAll(startingAt(a, start));
            if (rest.equals(startingAt(b, rest.get(0)))) return true;
        }
        return false;
    }

    public static void main(String[] args) throws IOException {
        try (BufferedReader in = new BufferedReader(new FileReader("bcs.in"));
                PrintWriter out = new PrintWriter("bcs.out")) {
            String[] header = in.readLine().split(" ");
            int n = Integer.parseInt(header[0]);
            int k = Integer.parseInt(header[1]);
            List<Integer> figure = readGrid(in, n);
            List<List<Integer>> pieces = new ArrayList<>();
            for (int i = 0; i < k; i++) pieces.add(readGrid(in, n));

            for (int i = 0; i < k; i++) {
                for (int j = i + 1; j < k; j++) {
                    if (rebuilds(figure, pieces.get(i), pieces.get(j))) {
                        out.print(i + 1);
                        out.print(' ');
                        out.println(j + 1);
                    }
                }
            }
        }
    }
}
