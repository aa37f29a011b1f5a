# docs/languages.md describes each field, and how a workspace changes them.
# A problem's digest covers the languages of its tools, so a change here asks for a rejudge.

c:
  name: C
  extensions: [.c]
  compile: gcc|clang|cc {flags} {includes} {sources} -o main -lm
  # Since GCC 14, these habits of older textbooks are errors unless it is told otherwise.
  flags: >-
    -std=gnu17 -O2 -pipe -DONLINE_JUDGE -Wno-error=implicit-int
    -Wno-error=implicit-function-declaration -Wno-error=incompatible-pointer-types
  keep: [main]
  run: ./main
  main: &c_main '\bmain\s*\('
  imports: &quoted_include '^[ \t]*#\s*include\s*["<](?P<file>[^">\n]+)[">]'
  libraries: &local_headers [/usr/local/include]
  debug:
    flags:
      - >-
        -Og -g -fno-omit-frame-pointer -fsanitize=address,undefined,float-cast-overflow
        -fno-sanitize-recover=all -Wreturn-type -Wuninitialized -Wformat
    without: &against_sanitizers [-static, -s]
    env: &sanitizer_options
      # Short frames, so that a deep stack fits in what is kept of standard error.
      ASAN_OPTIONS: >-
        handle_abort=1 handle_sigill=1 detect_stack_use_after_return=0 quarantine_size_mb=64
        print_legend=0 stack_trace_format="    #%n %s:%l"
      UBSAN_OPTIONS: >-
        print_stacktrace=1 stack_trace_format="    #%n %s:%l"
    # The stack gets half of the memory, so that endless recursion ends with a trace.
    wrapper: &half_for_the_stack >-
      /bin/sh -c 'ulimit -S -s $(({memory_mib} * 512)); exec "$@"' sh
    blind_spots: &unchecked_in_c >-
      it cannot see wrong logic, an uninitialised variable, or a value cut to fit a smaller type
    install: &sanitizer_packages >-
      dnf install libasan libubsan, apt install --reinstall gcc g++, or for clang apt install
      libclang-rt-dev llvm
  hello: |
    #include <stdio.h>
    int main(void) { puts("hello"); }
  install: apt install gcc, dnf install gcc, or xcode-select --install

cpp:
  name: C++
  extensions: [.cpp, .cc, .cxx, .c++]
  # A precompiled header is found through -I., and ignored if it does not fit.
  compile: g++|clang++|c++ {flags} -I. {includes} {sources} -o main
  flags: -O2 -pipe -DONLINE_JUDGE
  standards: {C++20: -std=gnu++2a, C++23: -std=gnu++2b, C++17: -std=gnu++17}
  keep: [main]
  run: ./main
  out_of_memory: std::bad_alloc
  main: *c_main
  imports: *quoted_include
  libraries: *local_headers
  debug:
    flags:
      - >-
        -Og -g -fno-omit-frame-pointer -fsanitize=address,undefined,float-cast-overflow
        -fno-sanitize-recover=all -Wreturn-type -Wuninitialized -Wformat -D_GLIBCXX_DEBUG
      # Under _GLIBCXX_DEBUG, a binary search or a push to a heap looks at every item.
      - >-
        -O1 -g -fno-omit-frame-pointer -fsanitize=address,undefined,float-cast-overflow
        -fno-sanitize-recover=all -Wreturn-type -Wuninitialized -Wformat -D_GLIBCXX_ASSERTIONS
    without: *against_sanitizers
    env: *sanitizer_options
    wrapper: *half_for_the_stack
    blind_spots: *unchecked_in_c
    install: *sanitizer_packages
  head_start:
    # Only comments may come first: a macro or a pragma could change what the header means.
    when: '(?s)\A(?>\s+|//[^\n]*|/\*.*?\*/)*+#\s*include\s*<bits/stdc\+\+\.h>'
    after: 3 # compilers/head_starts.py lowers this, and has Java's head start
    files:
      bits/all.h: "#include <bits/stdc++.h>\n"
      # A precompiled header serves only once. A second include looks for the plain one beside it.
      bits/stdc++.h: "#pragma GCC system_header\n#include_next <bits/stdc++.h>\n"
    compile: g++|clang++|c++ {flags} -x c++-header bits/all.h -o bits/stdc++.h.gch
    keep: [bits/stdc++.h.gch, bits/stdc++.h]
  hello: |
    #include <cstdio>
    int main() { std::puts("hello"); }
  install: apt install g++, dnf install gcc-c++, or xcode-select --install

cpp17: {name: C++17, variant_of: cpp, standards: {C++17: -std=gnu++17}}
cpp20: {name: C++20, variant_of: cpp, standards: {C++20: -std=gnu++2a}}
cpp23: {name: C++23, variant_of: cpp, standards: {C++23: -std=gnu++2b}}

python:
  name: Python
  extensions: [.py, .py3]
  compile: "{python} -I -S -X int_max_str_digits=0 -m py_compile {entry}"
  run: "{python} -B {flags} {entry}"
  env: {PYTHONHASHSEED: "0", PYTHONUTF8: "1", PYTHONINTMAXSTRDIGITS: "0"}
  out_of_memory: &memory_error '^[\w.]*MemoryError\b'
  main: &python_main '^if __name__\b'
  imports: &python_imports >-
    (?x) (?:^|[;:]) [ \t]* (?:from|import) \s+ (?P<modules>[\w.,\t ]+)
    | \b (?:import_module|__import__) \( \s* ["'] (?P<modules_by_call>\w+)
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
  compile: pypy3|pypy -I -S -X int_max_str_digits=0 -m py_compile {entry}
  run: pypy3|pypy -B {flags} {entry}
  locate: pypy3|pypy -c "import os, sys; print(os.path.dirname(sys.executable))"
  # Left alone, it sizes its young generation by the processor's cache, up to hundreds of MB.
  env: {PYTHONHASHSEED: "0", PYTHONUTF8: "1", PYTHONINTMAXSTRDIGITS: "0", PYPY_GC_NURSERY: 4M}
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
  readable: &java_settings [/etc/java*, /etc/.java, /etc/crypto-policies]
  extra_memory_mib: 64
  out_of_memory: &java_out_of_memory java\.lang\.OutOfMemoryError
  debug: &jvm_checks
    # Assertions count, and endless recursion meets the end of the stack before that of memory.
    without: ["-Xss{java_stack_mib}m"]
    env: {JDK_JAVA_OPTIONS: -ea -Xss128m}
    blind_spots: it cannot see wrong logic, or an integer that overflows
  main: \bvoid\s+main\s*\(
  imports: &jvm_imports '\bimport\s+(?:static\s+)?(?!javax?\.|kotlin\.)(?P<modules>\w+)\.'
  declares: \b(?:class|interface|enum|record)\s+(\w+)
  hello: |
    class Main { public static void main(String[] args) { System.out.println("hello"); } }
  install: apt install default-jdk-headless, dnf install java-devel, or brew install openjdk

kotlin:
  name: Kotlin
  extensions: [.kt]
  jvm: true
  # The compiler is started directly: the scripts that packagers put around it need their shell.
  home: kotlinc
  parts:
    compiler: ../lib/kotlin-compiler.jar|../libexec/lib/kotlin-compiler.jar|../libexec/kotlin/lib/kotlin-compiler.jar
    library: ../lib/kotlin-stdlib.jar|../libexec/lib/kotlin-stdlib.jar|../libexec/kotlin/lib/kotlin-stdlib.jar
  compile: >-
    java -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -Xss64m -Xmx1g
    -Dfile.encoding=UTF-8 -Djava.io.tmpdir=. -Djava.awt.headless=true -Dkotlin.colors.enabled=false
    -cp {compiler} org.jetbrains.kotlin.cli.jvm.K2JVMCompiler -nowarn -d . {flags} {sources}
  compile_seconds: 90
  keep: ["*.class"]
  run: >-
    java -Xmx{memory_mib}m -Xmn8m -Xss{java_stack_mib}m -XX:+UseSerialGC -XX:-UsePerfData
    -XX:ActiveProcessorCount=2 -XX:+ExitOnOutOfMemoryError -XX:+DisplayVMOutputToStderr
    -Xlog:disable -Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8 -Djava.io.tmpdir=.
    -DONLINE_JUDGE=true -cp .:{library} {entry}
  readable: *java_settings
  extra_memory_mib: 64
  out_of_memory: *java_out_of_memory
  debug: *jvm_checks
  main: \bfun\s+main\s*\(
  imports: *jvm_imports
  declares: \b(?:class|interface|object|typealias|va[lr]|fun(?:\s*<[^>\n]*>)?)\s+(?:[\w<>?]+\.)?(\w+)
  hello: fun main() = println("hello")
  install: brew install kotlin, conda install kotlin, or see kotlinlang.org

csharp:
  name: C#
  extensions: [.cs]
  home: dotnet
  parts:
    compiler: sdk/*/Roslyn/bincore/csc.dll
    references: packs/Microsoft.NETCore.App.Ref/*/ref/*/*.dll
  # What `dotnet new console` would supply.
  support_files:
    judge.usings: >
      global using System; global using System.Collections.Generic; global using System.IO;
      global using System.Linq; global using System.Threading; global using System.Threading.Tasks;
    main.runtimeconfig.json: >
      {"runtimeOptions": {"rollForward": "LatestMajor",
       "framework": {"name": "Microsoft.NETCore.App", "version": "6.0.0"}}}
  compile: >-
    dotnet exec {compiler} -nologo -noconfig -utf8output -codepage:65001 -r:{references}
    {flags} -out:main.dll judge.usings {sources}
  flags: -optimize+ -unsafe+ -warn:0 -define:ONLINE_JUDGE
  keep: [main.dll, main.runtimeconfig.json]
  run: dotnet exec main.dll
  env:
    DOTNET_EnableDiagnostics: "0"
    DOTNET_EnableWriteXorExecute: "0"
    DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1"
    DOTNET_SYSTEM_GLOBALIZATION_PREDEFINED_CULTURES_ONLY: "0"
    DOTNET_PROCESSOR_COUNT: "2"
    DOTNET_gcServer: "0"
    DOTNET_gcConcurrent: "0"
    # Left alone, it sizes its young generation by the processor's cache, and collects too late.
    DOTNET_GCgen0size: "0x800000"
    DOTNET_GCHeapHardLimit: "{heap_bytes_hex}"
  extra_memory_mib: 64
  out_of_memory: OutOfMemoryException|^Out of memory
  main: \bstatic\b[\w\s<>]{1,40}\bMain\s*\(
  declares: \b(?:class|struct|interface|enum|record)\s+(\w+)|\b(\w+)(?:<[\w, ]+>)?\(this\s+\w
  hello: |
    class Hello { static void Main() { System.Console.WriteLine("hello"); } }
  install: the .NET SDK from dot.net, or apt install mono-mcs
  otherwise:
    home: ""
    parts: {}
    support_files: {}
    compile: mcs -codepage:utf8 -r:System.Numerics {flags} -out:main.exe {sources}
    keep: [main.exe]
    run: mono main.exe
    readable: [/etc/mono]
    env:
      MONO_DISABLE_SHARED_AREA: "1"
      MONO_DEBUG: no-gdb-backtrace
      MONO_GC_PARAMS: soft-heap-limit={memory_mib}m

rust:
  name: Rust
  extensions: [.rs]
  compile: rustc {flags} --crate-name main {entry} -o main
  flags: --edition 2021 -O -C strip=symbols --cfg ONLINE_JUDGE
  keep: [main]
  run: ./main
  locate: rustc --print sysroot
  out_of_memory: memory allocation of \d+ bytes failed
  debug:
    flags: [-g -C strip=none -C overflow-checks=on -C debug-assertions=on]
    env: {RUST_BACKTRACE: "1"}
    wrapper: *half_for_the_stack
    blind_spots: it cannot see wrong logic, or a value that `as` cuts to fit a smaller type
  main: \bfn\s+main\b
  imports: >-
    (?x) \b mod \s+ (?:r\#)? (?P<modules>\w+) \s* ;
    | (?: \#\[ \s* path \s* = | \b include(?:_str)?! \s* \( ) \s* " (?P<file>[^"\n]+) "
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
  main: ^func\s+main\b
  imports: '"(?P<path>\.\.?/[^"\n]+)"'
  declares: >-
    (?x) ^ (?:func|type|var|const) \s+ (?: \([\w *\[\]]+\) \s* )? (\w+)
    | ^ (?:type|var|const) \s* \( ([^)]*) \)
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
  imports: >-
    (?x) \b (?:require|import|from) \s* \(? \s* ["'`] (?P<path>\.\.?/[^"'`\n]+) ["'`]
  hello: console.log("hello")
  install: apt install nodejs, dnf install nodejs, or brew install node

pascal:
  name: Pascal
  extensions: [.pas, .pp, .dpr, .lpr]
  compile: fpc {flags} -omain {entry}
  flags: -O2 -Sgic -XS -v0e -l- -dONLINE_JUDGE
  # In Delphi, an integer has 32 bits and not 16, and a function has a variable called Result.
  standards: {Free Pascal: "", Delphi: -Mdelphi}
  first_standard: {.dpr: Delphi}
  keep: [main]
  run: ./main
  readable: [/etc/fpc*.cfg]
  out_of_memory: Runtime error 203|EOutOfMemory
  debug:
    flags: [-O- -gl -Cr -Co]
    blind_spots: it cannot see wrong logic, or an uninitialised variable
  main: '(?i)^[ \t]*program\b'
  imports: >-
    (?xi) \b uses \s+ (?P<modules>[\w.,\s]+)
    | (?: \{\$i(?:nclude)? \s+ '? | \b in \s+ ' ) (?P<file>[^'}\s]+)
  hello: begin writeln('hello') end.
  install: apt install fp-compiler, dnf install fpc, or brew install fpc
