// Weburl parses, checks and encodes URLs and queries as a browser does.
//
// Usage:
//
//	weburl parse  [-base URL] [-set PART=VALUE]... [-get PART] [-json] [URL...]
//	weburl check  [-base URL] [URL...]
//	weburl query  [-json] [TEXT...]
//	weburl build  [JSON]
//	weburl encode [-as component|uri|form|rfc3986] [TEXT...]
//	weburl decode [-plus] [TEXT...]
//
// Without arguments, each subcommand reads standard input. The exit status is 1
// for bad input and 2 for bad usage. docs/command.md has the details.
package main

import (
	"bufio"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/printable"
	"github.com/weburl/weburl/internal/secret"
)

const (
	exitBadInput = 1
	exitBadUsage = 2
)

type subcommand struct {
	name, arguments, summary, example string

	// define declares the flags, and returns what to run once they are parsed.
	// An error from that is bad usage.
	define func(*flag.FlagSet) func(*console) error
}

var subcommands = []subcommand{parseCommand, checkCommand, queryCommand, buildCommand, encodeCommand, decodeCommand}

// A console is a subcommand's input and output.
type console struct {
	arguments  []string
	stdin      io.Reader
	stdout     *bufio.Writer
	stderr     io.Writer
	toTerminal bool
	status     int
}

func main() {
	info, err := os.Stdout.Stat()
	c := &console{
		stdin:      os.Stdin,
		stdout:     bufio.NewWriter(os.Stdout),
		stderr:     os.Stderr,
		toTerminal: err == nil && info.Mode()&os.ModeCharDevice != 0,
	}
	os.Exit(c.run(os.Args[1:]))
}

func (c *console) run(args []string) (status int) {
	if err := c.dispatch(args); err != nil {
		fmt.Fprintf(c.stderr, "weburl: %s\nRun \"weburl -h\" for help.\n", printable.String(shortened(secret.Replace(err.Error(), secret.Find(err.Error(), secret.InSentence)))))
		return exitBadUsage
	}
	if err := c.stdout.Flush(); err != nil {
		c.fail("standard output", err)
	}
	return c.status
}

func (c *console) dispatch(args []string) error {
	if len(args) == 0 {
		return errors.New("a subcommand is needed: parse, check, query, build, encode or decode")
	}
	if slices.Contains([]string{"-h", "-help", "--help", "help"}, args[0]) {
		c.printUsage()
		return nil
	}
	i := slices.IndexFunc(subcommands, func(s subcommand) bool { return s.name == args[0] })
	if i < 0 {
		return fmt.Errorf("there is no subcommand %s", secret.Redact(args[0]))
	}

	s := subcommands[i]
	flags := flag.NewFlagSet(s.name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	run := s.define(flags)
	arguments, err := parseFlags(flags, args[1:])
	if errors.Is(err, flag.ErrHelp) {
		fmt.Fprintf(c.stdout, "Usage: weburl %s %s\n\n%s. Without arguments, it reads standard input.\n", s.name, s.arguments, s.summary)
		flags.SetOutput(c.stdout)
		flags.PrintDefaults()
		fmt.Fprintf(c.stdout, "\nExample:\n  %s\n", strings.ReplaceAll(s.example, "\n", "\n  "))
		return nil
	}
	if err != nil {
		return err
	}
	c.arguments = arguments
	return run(c)
}

func (c *console) printUsage() {
	fmt.Fprint(c.stdout, "weburl reads URLs and queries as a browser does.\n\n")
	for _, s := range subcommands {
		fmt.Fprintf(c.stdout, "  weburl %s %s\n      %s.\n", s.name, s.arguments, s.summary)
	}
	fmt.Fprint(c.stdout, "\nRun \"weburl SUBCOMMAND -h\" for its flags and an example.\n")
}

// fail reports bad input. No error of the library holds a password.
func (c *console) fail(place string, err error) {
	c.stdout.Flush() // keeps the two streams in order; run reports any failure
	fmt.Fprintf(c.stderr, "weburl: %s: %s\n", place, printable.String(describe(err)))
	c.status = exitBadInput
}

func describe(err error) string { return strings.Replace(err.Error(), "weburl: ", "", 1) }

// withoutSecretOffset removes from an error about text an offset that would tell
// how long a secret is.
func withoutSecretOffset(err error, text string) error {
	if failure, ok := err.(*weburl.Error); ok && secret.Precedes(secret.Find(text, secret.InURL), failure.Offset) {
		failure.Offset = -1
	}
	return err
}

func shortened(s string) string {
	const most = 300
	if len(s) > most {
		return s[:most] + "..."
	}
	return s
}
