# docs/languages.md describes each field, and how a workspace changes them.

c:
  name: C
  extensions: [.c]
  compile: gcc|clang|cc {flags} {includes} {sources} -o main -lm
  flags: -std=gnu17 -O2 -pipe -DONLINE_JUDGE
  keep: [main]
  run: ./main
  imports: &quoted_include '^[ \t]*#\s*include\s*["<](?P<file>[^">]+)[">]'
  hello: |
    #include <stdio.h>
    int main(void) { puts("hello"); }
  install: apt install gcc, dnf install gcc, or xcode-select --install

cpp:
  name: C++
  extensions: [.cpp, .cc, .cxx, .c++]
  # A precompiled header is found through -I., and ignored if it does not fit.
  compile: g++|clang++|c++ {flags} -I. {includes} {sources} -o main
  flags: -std=gnu++2a -O2 -pipe -DONLINE_JUDGE
  keep: [main]
  run: ./main
  out_of_memory: std::bad_alloc
  imports: *quoted_include
  head_start:
    when: '^[ \t]*#\s*include\s*<bits/stdc\+\+\.h>'
    after: 3
    files: {bits/all.h: "#include <bits/stdc++.h>\n"}
    compile: g++|clang++|c++ {flags} -x c++-header bits/all.h -o bits/stdc++.h.gch
    keep: [bits/stdc++.h.gch]
  hello: |
    #include <cstdio>
    int main() { std::puts("hello"); }
  install: apt install g++, dnf install gcc-c++, or xcode-select --install

python:
  name: Python
  extensions: [.py, .py3]
  compile: "{python} -I -S -m py_compile {entry}"
  run: "{python} -B {flags} {entry}"
  env: {PYTHONHASHSEED: "0", PYTHONUTF8: "1"}
  out_of_memory: &memory_error '^[\w.]*MemoryError\b'
  main: &python_main '^if __name__\b'
  imports: &python_imports '(?:^|[;:])[ \t]*(?:from|import)\s+(?P<modules>[\w., ]+)'
  hello: print("hello")

# For old packages.
python2:
  name: Python 2
  extensions: [.py2]
  shebang: (python|pypy)2
  compile: pypy2|python2|python2.7 -E -m py_compile {entry}
  run: pypy2|python2|python2.7 -B {flags} {entry}
  locate: pypy2|python2|python2.7 -c "import os, sys; print(os.path.dirname(sys.executable))"
  env: {PYPY_GC_NURSERY: 4M}
  out_of_memory: *memory_error
  main: *python_main
  imports: *python_imports
  hello: print "hello"
  install: see pypy.org for PyPy 2.7

pypy:
  name: PyPy
  extensions: [.pypy]
  shebang: pypy
  compile: pypy3|pypy -I -S -m py_compile {entry}
  run: pypy3|pypy -B {flags} {entry}
  locate: pypy3|pypy -c "import os, sys; print(os.path.dirname(sys.executable))"
  # Left alone, it sizes its young generation by the processor's cache, up to hundreds of MB.
  env: {PYTHONHASHSEED: "0", PYTHONUTF8: "1", PYPY_GC_NURSERY: 4M}
  extra_memory_mib: 64
  out_of_memory: *memory_error
  main: *python_main
  imports: *python_imports
  hello: print("hello")
  install: apt install pypy3, dnf install pypy3, or brew install pypy3

java:
  name: Java
  extensions: [.java]
  jvm: true
  compile: >-
    javac -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -J-Xss64m -J-Xmx1g
    -encoding UTF-8 -proc:none -d . {flags} {sources}
  keep: ["*.class"]
  # With the usual young generation, a heap of 256 MiB has no room for an array of 200.
  run: >-
    java -Xmx{memory_mib}m -Xmn8m -Xss{java_stack_mib}m -XX:+UseSerialGC -XX:-UsePerfData
    -XX:ActiveProcessorCount=2 -XX:+ExitOnOutOfMemoryError -XX:+DisplayVMOutputToStderr
    -Xlog:disable -Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8 -Djava.io.tmpdir=.
    -DONLINE_JUDGE=true -cp . {entry}
  readable: [/etc/java*, /etc/.java, /etc/crypto-policies]
  extra_memory_mib: 64
  out_of_memory: java\.lang\.OutOfMemoryError
  hello: |
    class Main { public static void main(String[] args) { System.out.println("hello"); } }
  install: apt install default-jdk-headless, dnf install java-devel, or brew install openjdk

rust:
  name: Rust
  extensions: [.rs]
  compile: rustc {flags} --crate-name main {entry} -o main
  flags: --edition 2021 -O -C strip=symbols --cfg ONLINE_JUDGE
  keep: [main]
  run: ./main
  locate: rustc --print sysroot
  out_of_memory: memory allocation of \d+ bytes failed
  main: \bfn\s+main\b
  hello: fn main() { println!("hello"); }
  install: apt install rustc, or see rustup.rs

go:
  name: Go
  extensions: [.go]
  compile: go build {flags} -o main {sources}
  flags: -tags ONLINE_JUDGE -ldflags=-s
  compile_seconds: 90
  keep: [main]
  run: ./main
  locate: go env GOROOT
  env: {CGO_ENABLED: "0", GO111MODULE: "off", GOMAXPROCS: "2", GOMEMLIMIT: "{memory_mib}MiB"}
  extra_memory_mib: 16
  out_of_memory: "runtime: out of memory|runtime: cannot allocate memory|goroutine stack exceeds"
  # Since 1.20, Go ships its library as source, which takes seconds to compile.
  head_start:
    files: {}
    compile: go build bufio container/heap container/list fmt math/big math/rand sort strconv strings
    keep: ["*-a", "*-d"]
  hello: |
    package main
    import "fmt"
    func main() { fmt.Println("hello") }
  install: apt install golang-go, dnf install golang, or brew install go

javascript:
  name: JavaScript
  extensions: [.js, .mjs, .cjs]
  compile: node|nodejs --check {entry}
  run: >-
    node|nodejs --max-old-space-size={memory_mib} --max-semi-space-size=8
    --stack-size={node_stack_kib} {flags} {entry}
  locate: node|nodejs -p "path.dirname(process.execPath)"
  env: {OPENSSL_CONF: /dev/null}
  extra_memory_mib: 64
  out_of_memory: heap out of memory|Array buffer allocation failed|Fatal process (OOM|out of memory)
  hello: console.log("hello")
  install: apt install nodejs, dnf install nodejs, or brew install node

pascal:
  name: Pascal
  extensions: [.pas, .pp, .dpr, .lpr]
  compile: fpc {flags} -omain {entry}
  flags: -O2 -Sgic -XS -v0e -l- -dONLINE_JUDGE
  keep: [main]
  run: ./main
  readable: [/etc/fpc*.cfg]
  out_of_memory: Runtime error 203|EOutOfMemory
  main: '(?i)^[ \t]*program\b'
  hello: begin writeln('hello') end.
  install: apt install fp-compiler, dnf install fpc, or brew install fpc
