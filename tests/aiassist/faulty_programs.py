"""Programs for A + B with one fault each: language, source, verdict, the faulty line, and words that name the cause."""


def c(body, top=""):
    return f'#include <stdio.h>\n{top}\nint main() {{\n  int a, b; scanf("%d%d", &a, &b);\n  {body}\n}}\n'


def cpp(body):
    return f"#include <bits/stdc++.h>\nusing namespace std;\nint main() {{\n  int a, b; cin >> a >> b;\n  {body}\n}}\n"


def java(body):
    start = "public class Sum {\npublic static void main(String[] args) {\n  var in = new java.util.Scanner(System.in);"
    return f"{start}\n  int a = in.nextInt(), b = in.nextInt();\n  {body}\n}}\n}}\n"


def javascript(body):
    return f'const [a, b] = require("fs").readFileSync(0, "utf8").split(" ").map(Number);\n{body}\n'


def go(body):
    return f'package main\nimport "fmt"\nfunc main() {{\n  var a, b int; fmt.Scan(&a, &b)\n  {body}\n}}\n'


def rust(body):
    return f"fn main() {{\n  let line = std::io::read_to_string(std::io::stdin()).unwrap();\n  {body}\n}}\n"


PYTHON = [
    ("a = 1\nprint a", "CE", 2, "Python 2"),
    ("if 1:\nprint(1)", "CE", 2, "no indented body"),
    ("a = 1\nprint((a)\n", "CE", 2, "never closed"),
    ("a = 1\nprint('a)\n", "CE", 2, "no closing quote"),
    ("a = 1\nprint(“a”)\n", "CE", 2, "does not know"),
    ("a = 1\nb = int(input())", "RE", 2, "holds several values"),
    ("input()\ninput()", "RE", 2, "more input than there is"),
    ("def f(x):\n    return x[2]\nf(input().split())", "RE", 2, "position"),
    ("import fractions\nfractions.Fraction(1, 0)", "RE", 2, "divided by zero"),
    ("try:\n    {}[1]\nexcept KeyError:\n    print(total)", "RE", 4, "no value"),
    ("a = input()\nprint(a + 1)", "RE", 2, "mixed text"),
    ("def f():\n    f()\nf()", "RE", 2, "too deep"),
    ("print(3)\nraise SystemExit(2)", "RE", None, "exit code other than 0"),
    ("class Mine(Exception): pass\nraise Mine('odd')", "RE", 2, "Mine: odd"),
]
FAULTY = [
    *((language, *row) for language in ("python", "pypy") for row in PYTHON),
    ("python", "a = 1\nif a\n    print(a)", "CE", 2, "colon is missing"),
    ("c", c('printf("%d", a + b)'), "CE", 5, "semicolon"),
    ("c", c('printf("%d", total);'), "CE", 5, "`total` is used"),
    ("c", c("add(a, b);", "int add(int, int);"), "CE", None, "`add` is used, but its body"),
    ("c", c("", "#include <conio.h>"), "CE", 2, "no header `conio.h`"),
    ("c", c('printf("%d", b / (a - 1));'), "RE", None, "divided by zero"),
    ("c", c("*(volatile int *)(long)a = b;"), "RE", None, "memory that is not its own"),
    ("c", c("assert(a > b);", "#include <assert.h>"), "RE", 5, "assertions"),
    ("c", c('printf("%d", a + b); return 1;'), "RE", None, "exit code other than 0"),
    ("c", c('printf("Sum: %d", a + b);'), "WA", 5, "other text"),
    ("cpp", cpp("cout << total;"), "CE", 5, "`total` is used"),
    ("cpp", cpp("struct P {} p[2]; sort(p, p + 2);"), "CE", 5, "`operator<`"),
    ("cpp", cpp("cout << vector<int>().at(a);"), "RE", None, "position"),
    ("java", java("System.out.println(total);"), "CE", 5, "`total` is used"),
    ("java", java("int c = a + 1L;"), "CE", 5, "`long` may not fit"),
    ("java", "class Sum {}", "CE", None, "no `main`"),
    ("java", java("in.nextInt();"), "RE", 5, "more input than there is"),
    ("java", java("int[] c = new int[a]; c[b] = 1;"), "RE", 5, "position"),
    ("javascript", javascript("let a = 1;"), "CE", 2, "declared twice"),
    ("javascript", javascript("console.log([][a].length);"), "RE", 2, "`undefined`"),
    ("javascript", javascript("prompt();"), "RE", 2, "not built into Node.js"),
    ("javascript", javascript('require("left-pad");'), "RE", 2, "does not have"),
    ("go", go("c := a + b"), "CE", 5, "never used"),
    ("go", go("fmt.Println(total)"), "CE", 5, "`total` is used"),
    ("go", go("fmt.Println(make([]int, a)[b])"), "RE", 5, "position"),
    ("rust", rust("let a: i32 = line;"), "CE", 3, "wrong type"),
    ("rust", rust('println!("{}", line.parse::<i32>().unwrap());'), "RE", 3, "not that kind of number"),
    ("rust", rust('println!("{}", vec![1][line.len()]);'), "RE", 3, "position"),
    ("python", 'a, b = map(int, input("Enter two numbers: ").split())\nprint(a + b)', "WA", 1, "other text"),
    ("python", "print(3)", "WA", None, "passes the samples"),
    ("python", "a = input()\nprint(3 if a == '1 2' else [][int(a[:5])])", "RE", None, "It ended with: IndexError"),
    ("python", "while True:\n    pass", "TLE", None, "1,000 ms"),
    ("python", "a = b'x' * 2**29", "MLE", None, "256 MiB"),
    ("python", "while True:\n    print('x' * 9999)", "OLE", None, "8 MiB"),
    ("python", "import os\nos.system('echo 3')", "RJ", 2, "starts another program"),
    ("python", "line = input()\nprint(eval(line.replace(' ', '+')))", "AC", 2, "`eval`"),
]
