// Weburl parses, edits, matches, finds, checks and encodes URLs by the URL Standard.
//
// Usage:
//
//	weburl parse  [FLAGS] [URL...]
//	weburl match  [FLAGS] PATTERN [URL...]
//	weburl find   [TEXT...]
//	weburl check  [-base URL] [URL...]
//	weburl query  [-json] [TEXT...]
//	weburl build  [JSON]
//	weburl encode [-as component|uri|form|rfc3986] [TEXT...]
//	weburl decode [-plus] [TEXT...]
//	weburl data   [-type] [URL...] | -file [-mime TYPE] [FILE...]
//	weburl version
//
// Without arguments, a subcommand reads standard input. The exit status is 1 for
// bad input and 2 for bad usage. For match and find it is as for grep.
// "weburl SUBCOMMAND -h" lists a subcommand's flags.
package main

import (
	"bufio"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/printable"
	"github.com/weburl/weburl/internal/secret"
)

const (
	exitBadInput = 1
	exitBadUsage = 2

	// match and find have grep's statuses.
	exitNoMatch = 1
	exitTrouble = 2
)

type subcommand struct {
	name, arguments, summary string
	flagOrder                string // the flags' names, as help lists them
	notes, example           string

	// define declares the flags, and returns what to run once they are parsed.
	// An error from that is bad usage.
	define func(*flag.FlagSet) func(*console) error
}

var subcommands = []subcommand{
	parseCommand, matchCommand, findCommand, checkCommand, queryCommand, buildCommand,
	encodeCommand, decodeCommand, dataCommand, versionCommand,
}

var versionCommand = subcommand{
	name:    "version",
	summary: "Print the version",
	define: func(*flag.FlagSet) func(*console) error {
		return func(c *console) error {
			info, ok := debug.ReadBuildInfo()
			if !ok {
				return errors.New("this program was built without module information")
			}
			fmt.Fprintln(c.stdout, "weburl", info.Main.Version, info.GoVersion)
			return nil
		}
	},
}

// A console is a subcommand's input and output.
type console struct {
	arguments  []string
	stdin      io.Reader
	stdout     *bufio.Writer
	stderr     io.Writer
	toTerminal bool
	status     int

	takesFiles    bool // the items are the names of files
	takesTabs     bool // a tab inside a line is not lost, so the line is no bad item
	streamFailure int  // the status for a stream that fails, if it is not exitBadInput
}

const bufferSize = 64 << 10

func main() {
	info, err := os.Stdout.Stat()
	c := &console{
		stdin:      os.Stdin,
		stdout:     bufio.NewWriterSize(os.Stdout, bufferSize),
		stderr:     os.Stderr,
		toTerminal: err == nil && info.Mode()&os.ModeCharDevice != 0,
	}
	os.Exit(c.run(os.Args[1:]))
}

func (c *console) run(args []string) (status int) {
	if err := c.dispatch(args); err != nil {
		message := printable.String(printable.Shorten(err.Error(), 300))
		fmt.Fprintf(c.stderr, "weburl: %s\nRun \"weburl -h\" for help.\n", message)
		return exitBadUsage
	}
	if err := c.stdout.Flush(); err != nil {
		c.failStream("standard output", err)
	}
	return c.status
}

func (c *console) dispatch(args []string) error {
	if len(args) == 0 {
		return errors.New("a subcommand is needed, such as parse")
	}
	name := args[0]
	switch name {
	case "-h", "-help", "--help", "help":
		c.printUsage()
		return nil
	case "-version", "--version":
		name = "version"
	}
	i := slices.IndexFunc(subcommands, func(s subcommand) bool { return s.name == name })
	if i < 0 {
		// The name may be a URL that was given in the subcommand's place.
		secrets := secret.InInput(name, !weburl.CanParse(name), weburl.CanParse)
		return fmt.Errorf("there is no subcommand %s", secret.Replace(name, secrets))
	}

	flags := flag.NewFlagSet(name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	run := subcommands[i].define(flags)
	arguments, err := parseFlags(flags, args[1:])
	if errors.Is(err, flag.ErrHelp) {
		c.printHelp(subcommands[i], flags)
		return nil
	}
	if err != nil {
		// The flag package's errors quote an argument, which may hold a password. No other message does.
		return errors.New(secret.Replace(err.Error(), secret.InText(err.Error(), weburl.CanParse)))
	}
	c.arguments = arguments
	return run(c)
}

func (c *console) printUsage() {
	fmt.Fprint(c.stdout, "weburl reads URLs and queries by the URL Standard, as browsers do.\n\n")
	for _, s := range subcommands {
		fmt.Fprintf(c.stdout, "  weburl %-7s  %s\n", s.name, s.summary)
	}
	fmt.Fprint(c.stdout, "\nWithout arguments, a subcommand reads standard input.\n")
	fmt.Fprint(c.stdout, "Run \"weburl SUBCOMMAND -h\" for its flags and an example.\n")
}

// printHelp gives each flag one line, so that the help fits a screen.
func (c *console) printHelp(s subcommand, flags *flag.FlagSet) {
	fmt.Fprintf(c.stdout, "Usage: weburl %s %s\n%s.\n", s.name, s.arguments, s.summary)
	for name := range strings.FieldsSeq(s.flagOrder) {
		// A flag's usage is the name of its value, a tab and its meaning. A switch has only the last.
		value, usage, hasValue := strings.Cut(flags.Lookup(name).Usage, "\t")
		if !hasValue {
			value, usage = "", value
		}
		fmt.Fprintf(c.stdout, "  %-25s %s\n", "-"+name+" "+value, usage)
	}
	for _, text := range []string{s.notes, s.example} {
		if text != "" {
			c.writeLine(text)
		}
	}
}

// report writes a diagnostic. No error of the library holds a password.
func (c *console) report(place, message string) {
	c.stdout.Flush() // keeps the two streams in order; run reports any failure
	fmt.Fprintf(c.stderr, "weburl: %s: %s\n", place, printable.String(message))
}

// fail reports bad input.
func (c *console) fail(place string, err error) {
	c.report(place, describe(err))
	c.status = max(c.status, exitBadInput)
}

func (c *console) failStream(name string, err error) {
	c.fail(name, err)
	c.status = max(c.status, c.streamFailure)
}

var packageNames = strings.NewReplacer("weburl: ", "", "urlpattern: ", "", "dataurl: ", "")

func describe(err error) string { return packageNames.Replace(err.Error()) }

// withoutSecretOffset removes from an error about text an offset that would tell
// how long a secret is.
func withoutSecretOffset(err error, text string) error {
	if failure, ok := err.(*weburl.Error); ok {
		failure.Offset = secret.SafeOffset(secret.InInput(text, true, weburl.CanParse), failure.Offset)
	}
	return err
}
