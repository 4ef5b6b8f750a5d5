package weburl

import (
	"bufio"
	"encoding/json"
	"flag"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/weburl/weburl/internal/expect"
)

var (
	oracleCases = flag.Int("oracle", 0, "compare this `many` random cases with npm's whatwg-url; it needs Node.js and npm")
	oracleSeed  = flag.Uint64("seed", 1, "the seed of those cases")
)

func TestOracle(t *testing.T) {
	if *oracleCases == 0 {
		t.Skip("-oracle N runs it; see docs/conformance.md")
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/oracle")); err != nil {
		t.Fatal(err)
	}
	install, bridge := exec.Command("npm", "install"), exec.Command("node", "bridge.mjs")
	install.Dir, bridge.Dir, bridge.Stderr = dir, dir, os.Stderr
	if output, err := install.CombinedOutput(); err != nil {
		t.Fatalf("npm install: %v\n%s", err, output)
	}

	questions, _ := bridge.StdinPipe()
	answers, _ := bridge.StdoutPipe()
	if err := bridge.Start(); err != nil {
		t.Fatal(err)
	}
	defer bridge.Process.Kill()
	go writeQuestions(questions, generator{rand.New(rand.NewPCG(*oracleSeed, 0))}, *oracleCases)
	expect.Equal(t, "cases answered", *oracleCases, runCases(t, answers))
	expect.Equal(t, "the bridge's exit", nil, bridge.Wait())
}

// writeQuestions ignores errors: a bridge that stops reading answers too few.
func writeQuestions(w io.WriteCloser, g generator, n int) {
	defer w.Close()
	buffered := bufio.NewWriter(w)
	defer buffered.Flush()
	for range n {
		json.NewEncoder(buffered).Encode(g.question())
	}
}

type question struct {
	Input string     `json:"input"`
	Base  string     `json:"base,omitempty"`
	Steps [][]string `json:"steps,omitempty"`
}

// A generator makes URLs from parts that are mostly right, and then damages some.
type generator struct{ *rand.Rand }

// pick chooses among the texts between commas.
func (g generator) pick(choices string) string {
	list := strings.Split(choices, ",")
	return list[g.IntN(len(list))]
}

func (g generator) repeat(most int, choices string) (text string) {
	for range g.IntN(most + 1) {
		text += g.pick(choices)
	}
	return text
}

const oddities = " ,\t,\n,\x00,\x7F,/,\\,?,#,@,:,%,%41,%2f,%C3,[,],|,^,`,{,',\",<,&,=,+,.,é,ß,😀,\uFDD0,\u00AD"

func (g generator) scheme() string {
	return g.pick("https,https,http,http,HTTP,ws,wss,ftp,file,file,fIle,a,git+ssh,blob:https,mailto")
}

func (g generator) host() string {
	switch g.IntN(5) {
	case 0:
		return g.repeat(3, "1.,0.,255.,256.,0x7f.,010.,09.") + g.pick("1,0,0x,255,65536,4294967295,4294967296,1.,１")
	case 1:
		start := g.repeat(4, "1:,0:,0:,aB:,00f:") + g.pick(":,:,::,,0:0:0:,")
		end := g.repeat(3, "0:,f:,12345:") + g.pick("1,,0,1.2.3.4,1.2.03.4")
		return "[" + start + end + "]"
	case 2:
		return g.repeat(5, "a,É,ß,例,א,1,-,.,。,xn--9ca.,xn--,%2e,%C3%A9,\u0301")
	}
	return g.pick("h,example.org,EXAMPLE.org,www.a-long-name.example,localhost,C|,,a.b1,a_b")
}

func (g generator) port() string { return g.pick(",,,,:,:80,:443,:21,:8080,:0080,:0,:65535,:65536,:x") }

func (g generator) path() string {
	return g.repeat(6, "/,/,/a,/index.html,/a-segment-of-some-length,/.,/..,/%2e,/.%2E,/.a,\\,/C:,/c|,/%20")
}

func (g generator) pairs() string { return g.repeat(5, "a,b,=,=1,&,&a=,+,%20,%2F,%C3%A9,%FF,~,?") }

func (g generator) damaged(text string) string {
	runes := []rune(text)
	for g.IntN(3) == 0 {
		runes = slices.Insert(runes, g.IntN(len(runes)+1), []rune(g.pick(oddities))...)
	}
	return string(runes)
}

// url leaves out its first skip parts, which makes it relative.
func (g generator) url(skip int) string {
	parts := []string{
		g.scheme() + ":",
		g.pick(`//,//,//,//,//,//,/,,///,\\`) + g.pick(",,,,,u@,u:p@,:p@,u:@,@,a@b:c:d@") + g.host() + g.port(),
		g.pick(",,,,a,.,..") + g.path(),
		g.pick(",?"+g.pairs()) + g.pick(",,#,#top"),
	}
	return strings.Join(parts[skip:], "")
}

func (g generator) step() []string {
	values := map[string]func() string{
		"href": func() string { return g.url(0) }, "protocol": g.scheme, "username": g.pairs, "password": g.pairs,
		"host": func() string { return g.host() + g.port() }, "hostname": g.host,
		"port":     func() string { return strings.TrimPrefix(g.port(), ":") },
		"pathname": g.path, "search": g.pairs, "hash": g.pairs,
	}
	names := slices.Sorted(maps.Keys(values))
	if i := g.IntN(len(names) + 4); i < len(names) {
		return []string{names[i], g.damaged(values[names[i]]())}
	}
	name, value := g.damaged(g.pick("a,b,")), g.damaged(g.pick("1,"))
	return [][]string{
		{"params.append", name, value}, {"params.set", name, value}, {"params.delete", name},
		{"params.delete", name, value}, {"params.sort"},
	}[g.IntN(5)]
}

func (g generator) question() question {
	q := question{Input: g.damaged(g.url(0))}
	if g.IntN(2) == 0 {
		q.Input = g.damaged(g.pick(",,,https:,file:") + g.url(g.IntN(4)))
		q.Base = g.pick("https://u:p@h:8,http://example.org,file://,file://h/C:,a://h,a:,a:b") + g.path() + g.pick(",?q,?q#f")
	}
	for g.IntN(2) == 0 {
		q.Steps = append(q.Steps, g.step())
	}
	return q
}
