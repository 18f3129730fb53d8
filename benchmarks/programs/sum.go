package main

import (
	"bufio"
	"fmt"
	"os"
)

func main() {
	in := bufio.NewReader(os.Stdin)
	var n, x, total int
	for fmt.Fscan(in, &n); n > 0; n-- {
		fmt.Fscan(in, &x)
		total += x
	}
	fmt.Println(total)
}
