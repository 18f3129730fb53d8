// What the editor knows of each language. One that is missing here is edited as plain text.

import { page } from "./page-data.js";

const python = {
  grammar: "python",
  flush: "print(…, flush=True)",
  interactive: `def main():
    line = input()


main()
`,
  extensions: ["py"],
  template: `import sys


def main():
    data = sys.stdin.read().split()


main()
`,
};

export const LANGUAGES = {
  python,
  pypy: python,
  c: {
    grammar: "cpp",
    extensions: ["c"],
    flush: "fflush(stdout)",
    template: `#include <stdio.h>

int main(void) {

    return 0;
}
`,
  },
  cpp: {
    grammar: "cpp",
    extensions: ["cpp", "cc", "cxx", "c++"],
    flush: "cout << … << endl",
    template: `#include <bits/stdc++.h>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);

}
`,
  },
  java: {
    grammar: "java",
    extensions: ["java"],
    flush: "System.out.flush()",
    template: `import java.io.*;
import java.util.*;

public class Main {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));

    }
}
`,
  },
  javascript: {
    grammar: "javascript",
    extensions: ["js"],
    flush: "console.log(…)",
    interactive: `const lines = require("readline").createInterface({ input: process.stdin })[Symbol.asyncIterator]();
const readLine = async () => (await lines.next()).value;

async function main() {
    const line = await readLine();

}

main().then(() => process.exit());
`,
    template: `const data = require("fs").readFileSync(0, "utf8").trim().split(/\\s+/);

`,
  },
  go: {
    grammar: "go",
    extensions: ["go"],
    flush: "fmt.Println(…)",
    template: `package main

import (
    "bufio"
    "fmt"
    "os"
)

func main() {
    in := bufio.NewReader(os.Stdin)
    var n int
    fmt.Fscan(in, &n)

}
`,
  },
  rust: {
    grammar: "rust",
    extensions: ["rs"],
    flush: "println!(…)",
    interactive: `use std::io::stdin;

fn main() {
    let mut line = String::new();
    stdin().read_line(&mut line).unwrap();

}
`,
    template: `use std::io::{read_to_string, stdin};

fn main() {
    let input = read_to_string(stdin()).unwrap();
    let mut data = input.split_whitespace();

}
`,
  },
};

/** A template that reads all of its input would wait for ever on an interactive problem, so that has its own. */
export function templateOf(language) {
  const known = LANGUAGES[language] ?? {};
  return page.starters?.[language] ?? (page.kind === "interactive" && known.interactive ? known.interactive : known.template) ?? "";
}
