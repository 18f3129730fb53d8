// What the editor knows of each language. One that is missing here is edited as plain text.

const python = {
  grammar: "python",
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
    template: `#include <stdio.h>

int main(void) {

    return 0;
}
`,
  },
  cpp: {
    grammar: "cpp",
    extensions: ["cpp", "cc", "cxx", "c++"],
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
    template: `const data = require("fs").readFileSync(0, "utf8").trim().split(/\\s+/);

`,
  },
  go: {
    grammar: "go",
    extensions: ["go"],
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
    template: `use std::io::{read_to_string, stdin};

fn main() {
    let input = read_to_string(stdin()).unwrap();
    let mut data = input.split_whitespace();

}
`,
  },
};

export const templateOf = (language) => LANGUAGES[language]?.template ?? "";
