"""Grades a class of 12 with an empty store, beside a bash loop that compiles, runs and compares.

The rounds are interleaved, and medians are reported. Usage: compiling.py [cpp] [java]
"""

import itertools
import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROUNDS = 3
TESTS = 10

# The task is to count the different numbers in a list. Each student has one way to read it,
# and one way to count.
CPP_PROGRAMS = (
    """#include <bits/stdc++.h>
using namespace std;
int main() {
    ios::sync_with_stdio(false); cin.tie(nullptr);
    int n; cin >> n; vector<int> a(n);
    for (auto &x : a) cin >> x;
    COUNT
    cout << count << endl;
}""",
    """// Different numbers
#include <bits/stdc++.h>
using namespace std;
int solve(vector<int> a) { COUNT return count; }
int main() {
    int n, x; vector<int> a;
    for (scanf("%d", &n); n--; a.push_back(x)) scanf("%d", &x);
    printf("%d\\n", solve(a));
}""",
    """#include <bits/stdc++.h>
#define rep(i, n) for (int i = 0; i < (n); i++)
using namespace std;
int main() {
    string line; getline(cin, line); int n = stoi(line);
    getline(cin, line); istringstream words(line); vector<long long> a(n);
    rep(i, n) words >> a[i];
    COUNT
    cout << count << '\\n';
}""",
)
CPP_COUNTS = (
    "sort(a.begin(), a.end()); int count = unique(a.begin(), a.end()) - a.begin();",
    "set<int> seen(a.begin(), a.end()); int count = seen.size();",
    "unordered_map<int, int> times; for (int x : a) times[x]++; int count = times.size();",
    """priority_queue<int> heap(a.begin(), a.end()); int count = 0;
    for (int last = -1; !heap.empty(); heap.pop())
        count += exchange(last, heap.top()) != heap.top();""",
)
JAVA_CLASS = """import java.io.*;
import java.util.*;
public class Main { public static void main(String[] args) throws IOException { %s } }"""
JAVA_PROGRAMS = (
    JAVA_CLASS
    % """Scanner in = new Scanner(System.in); int[] a = new int[in.nextInt()];
    for (int i = 0; i < a.length; i++) a[i] = in.nextInt();
    COUNT System.out.println(count);""",
    JAVA_CLASS
    % """BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    int[] a = new int[Integer.parseInt(in.readLine())];
    StringTokenizer words = new StringTokenizer(in.readLine());
    for (int i = 0; i < a.length; i++) a[i] = Integer.parseInt(words.nextToken());
    COUNT PrintWriter out = new PrintWriter(System.out); out.print(count + "\\n"); out.flush();""",
    JAVA_CLASS
    % """Scanner in = new Scanner(System.in); in.nextLine();
    int[] a = Arrays.stream(in.nextLine().split(" ")).mapToInt(Integer::parseInt).toArray();
    COUNT System.out.printf("%d%n", count);""",
)
JAVA_COUNTS = (
    """Arrays.sort(a); int count = 1;
    for (int i = 1; i < a.length; i++) if (a[i] != a[i - 1]) count++;""",
    "Set<Integer> seen = new TreeSet<>(); for (int x : a) seen.add(x); int count = seen.size();",
    """Map<Integer, Integer> times = new HashMap<>();
    for (int x : a) times.merge(x, 1, Integer::sum); int count = times.size();""",
    "long count = Arrays.stream(a).distinct().count();",
)
CLASSES = {
    "cpp": (CPP_PROGRAMS, CPP_COUNTS, "g++ -O2 $source -o built/main 2> /dev/null", "built/main"),
    "java": (JAVA_PROGRAMS, JAVA_COUNTS, "javac -d built $source", "java -cp built Main"),
}
LOOP = """for source in class/*/Main.*; do
    %s || exit 1
    for test in count/*.in; do %s < $test | cmp -s - ${test%%.in}.ans || exit 1; done
done"""


def write_problem() -> None:
    Path("count").mkdir()
    draw = random.Random(1)
    for test in range(TESTS):
        numbers = [draw.randrange(100) for _ in range(1 + 20 * test)]
        Path(f"count/{test}.in").write_text(f"{len(numbers)}\n{' '.join(map(str, numbers))}\n")
        Path(f"count/{test}.ans").write_text(f"{len(set(numbers))}\n")


def write_class(language: str) -> None:
    shutil.rmtree("class", ignore_errors=True)
    for number, (program, count) in enumerate(itertools.product(*CLASSES[language][:2])):
        (folder := Path(f"class/student{number}")).mkdir(parents=True)
        (folder / f"Main.{language}").write_text(program.replace("COUNT", count))


def time_loop(language: str) -> float:
    Path("built").mkdir(exist_ok=True)
    start = time.perf_counter()
    subprocess.run(["bash", "-c", LOOP % CLASSES[language][2:]], check=True)
    return time.perf_counter() - start


def time_judge(*to_empty: str) -> float:
    for folder in to_empty:
        shutil.rmtree(folder, ignore_errors=True)
    words = "-m judge grade class --problem count --isolation namespaces --json -"
    environment = os.environ | {"JUDGE_CACHE": "store", "XDG_CACHE_HOME": os.path.abspath("cache")}
    start = time.perf_counter()
    report = subprocess.run([sys.executable, *words.split()], env=environment, capture_output=True)
    seconds = time.perf_counter() - start
    assert [each["verdict"] for each in json.loads(report.stdout)["submissions"]] == ["AC"] * 12
    return seconds


def compare(language: str) -> None:
    write_class(language)
    rounds = [
        (time_loop(language), time_judge("store", "cache"), time_judge("store"))
        for _ in range(ROUNDS)
    ]
    loop, first, later = map(statistics.median, zip(*rounds, strict=True))
    print(f"A class of 12 in {language}, with an empty store: the bash loop {loop:.1f} s")
    print(
        f"  with the user's cache empty too  {first:.1f} s: {first / loop:.2f} of the loop's time"
    )
    print(
        f"  with the user's cache filled     {later:.1f} s: {later / loop:.2f} of the loop's time"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as workspace:
        os.chdir(workspace)
        write_problem()
        for name in sys.argv[1:] or CLASSES:
            compare(name)
