package main

import (
	"errors"
	"flag"
	"fmt"
	"strconv"
	"strings"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/refusal"
	"github.com/weburl/weburl/internal/whitespace"
)

// An edit is one flag that changes a URL.
type edit struct {
	name  string
	apply func(*weburl.URL) error
}

// edits collects the flags in the order given.
type edits struct {
	list []edit
	// The flag package would repeat a bad value, password and all, so this waits.
	misuse error
}

func (e *edits) define(flags *flag.FlagSet) {
	flags.Func("set", "PART=VALUE\tset a part, in URL syntax", func(s string) error {
		name, value, ok := strings.Cut(s, "=")
		set := partNamed(name).set
		if !ok || set == nil {
			e.misuse = errors.New(`-set takes PART=VALUE; "weburl parse -h" lists the parts`)
		}
		if err := checkUsedWhole(name, value); err != nil {
			return e.add("-set "+name, func(*weburl.URL) error { return err })
		}
		return e.add("-set "+name, func(u *weburl.URL) error { return set(u, value) })
	})
	flags.Func("set-query", "NAME=VALUE\tgive a pair this value, or add it", func(s string) error {
		name, value, ok := strings.Cut(s, "=")
		if !ok {
			e.misuse = errors.New("-set-query takes NAME=VALUE")
		}
		return e.add("-set-query", func(u *weburl.URL) error { return u.SetQueryPair(name, value) })
	})
	flags.Func("append-query", "NAME[=VALUE]\tadd a pair, or a bare name", func(s string) error {
		if s == "" {
			e.misuse = errors.New("-append-query takes NAME=VALUE or NAME")
		}
		return e.add("-append-query", func(u *weburl.URL) error { return appendPair(u, s) })
	})
	flags.Func("delete-query", "NAME\tremove pairs by name, or by prefix: 'utm_*'", func(name string) error {
		return e.add("-delete-query", pairDeleter(name))
	})
	flags.Func("append-segment", "TEXT\tadd one segment to the path", func(segment string) error {
		return e.add("-append-segment", func(u *weburl.URL) error { return u.AppendPath(segment) })
	})
	e.defineSwitch(flags, "sort-query", "sort the pairs by name", (*weburl.URL).SortQueryPairs)
	e.defineSwitch(flags, "normalize", "give escapes one spelling", func(u *weburl.URL) error {
		*u = *u.Normalized()
		return nil
	})
}

// checkUsedWhole refuses a value of which a part's setter, as the standard has it, would silently drop some.
func checkUsedWhole(part, value string) error {
	switch {
	case part == "username" || part == "password": // these encode every byte that they cannot keep
		return nil
	case whitespace.HasTab(value):
		return errors.New("a tab or a newline in the value would be dropped; percent-encode it")
	case part == "protocol" && strings.Contains(strings.TrimSuffix(value, ":"), ":"):
		return errors.New("all after the colon would be dropped; give the scheme alone")
	case (part == "host" || part == "hostname") && strings.ContainsAny(value, `/\?#`):
		return errors.New(`all from the first /, \, ? or # on would be dropped; give the host alone`)
	case part == "port" && !ascii.AllDigits(value), part == "host" && !ascii.AllDigits(portIn(value)):
		return refusal.For(weburl.ErrPortInvalid)
	}
	return nil
}

// portIn returns what follows the first colon of a host that is not inside brackets.
func portIn(host string) string {
	if strings.HasPrefix(host, "[") {
		_, host, _ = strings.Cut(host, "]")
	}
	_, port, _ := strings.Cut(host, ":")
	return port
}

// pairDeleter returns the edit for a name, or for a prefix and "*". A last `\*` is a real star.
func pairDeleter(name string) func(*weburl.URL) error {
	if literal, isEscaped := strings.CutSuffix(name, `\*`); isEscaped {
		name = literal + "*"
	} else if prefix, isPrefix := strings.CutSuffix(name, "*"); isPrefix {
		hasPrefix := func(name, _ string) bool { return strings.HasPrefix(name, prefix) }
		return func(u *weburl.URL) error { return u.DeleteQueryPairsFunc(hasPrefix) }
	}
	return func(u *weburl.URL) error { return u.DeleteQueryPair(name) }
}

// appendPair adds "name=value", or a name with no "=".
func appendPair(u *weburl.URL, pair string) error {
	name, value, hasValue := strings.Cut(pair, "=")
	err := u.AppendQueryPair(name, value)
	if err != nil || hasValue {
		return err
	}
	return u.SetSearch(strings.TrimSuffix(u.Search(), "="))
}

func (e *edits) defineSwitch(flags *flag.FlagSet, name, usage string, apply func(*weburl.URL) error) {
	flags.BoolFunc(name, usage, func(s string) error {
		isOn, err := strconv.ParseBool(s)
		if !isOn {
			return err
		}
		return e.add("-"+name, apply)
	})
}

// add returns nil, for the flag package.
func (e *edits) add(name string, apply func(*weburl.URL) error) error {
	e.list = append(e.list, edit{name, apply})
	return nil
}

func (e *edits) apply(u *weburl.URL) error {
	for _, edit := range e.list {
		if err := edit.apply(u); err != nil {
			// An offset into the flag's value could tell the length of a password in it.
			if failure, ok := err.(*weburl.Error); ok && edit.name == "-set href" {
				failure.Offset = -1
			}
			return fmt.Errorf("%s: %w", edit.name, err)
		}
	}
	return nil
}
