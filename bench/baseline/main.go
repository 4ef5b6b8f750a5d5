// Baseline does with net/url what BenchmarkCommand has the weburl command do.
package main

import (
	"bufio"
	"log"
	"net/url"
	"os"
)

func main() {
	out := bufio.NewWriterSize(os.Stdout, 64<<10)
	defer out.Flush()
	lines := bufio.NewScanner(os.Stdin)
	lines.Buffer(make([]byte, 64<<10), 64<<20)
	for task := os.Args[1]; lines.Scan(); {
		u, err := url.Parse(lines.Text())
		if err != nil {
			continue
		}
		switch task {
		case "parse":
			out.WriteString(u.String())
		case "edit":
			values := u.Query()
			values.Set("page", "2")
			u.RawQuery = values.Encode()
			out.WriteString(u.String())
		case "format":
			out.WriteString(u.Hostname())
			out.WriteByte(' ')
			out.WriteString(u.Query().Get("id"))
		}
		out.WriteByte('\n')
	}
	if err := lines.Err(); err != nil {
		log.Fatal(err)
	}
}
