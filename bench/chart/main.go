// Command chart draws parand's ratio to the fastest peer as an SVG image. It reads Markdown with
// the tables that the benchmarks print, under a "## " heading for each machine and optional
// "### " headings:
//
//	go run ./bench/chart < docs/speed.md > docs/speed.svg
package main

import (
	"fmt"
	"io"
	"log"
	"os"

	"github.com/parand-go/parand/bench/internal/report"
)

func main() {
	groups := report.Must(readGroups(string(report.Must(io.ReadAll(os.Stdin)))))
	if len(groups) == 0 {
		log.Fatal("the input has no table with a ratio to a peer")
	}
	report.Must(fmt.Print(draw(groups)))
}
