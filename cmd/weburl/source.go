package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/whitespace"
)

// A source says how an item becomes a URL.
type source struct {
	baseText, defaultScheme string
	isFile                  bool
	styleName               string

	base  *weburl.URL
	style weburl.PathStyle
}

func (s *source) defineBase(flags *flag.FlagSet) {
	flags.StringVar(&s.baseText, "base", "", "URL\tresolve relative input against this")
}

func (s *source) defineDefaultScheme(flags *flag.FlagSet) {
	flags.StringVar(&s.defaultScheme, "default-scheme", "", "NAME\tread example.org:8080/x as having this scheme")
}

func (s *source) defineFile(flags *flag.FlagSet) {
	flags.BoolVar(&s.isFile, "file", false, "read file paths, not URLs")
	flags.StringVar(&s.styleName, "path-style", "", "STYLE\tposix or windows, for -file and the part file")
}

// prepare checks the flags once they are parsed. The flag package would repeat a
// bad value, password and all.
func (s *source) prepare() (err error) {
	var isKnown bool
	s.style, isKnown = pathStyles[s.styleName]
	_, schemeErr := weburl.ParseAddress("h", s.defaultScheme)
	switch {
	case !isKnown:
		return errors.New("-path-style takes posix or windows")
	case countTrue(s.baseText != "", s.defaultScheme != "", s.isFile) > 1:
		return errors.New("-base, -default-scheme and -file do not go together")
	case s.defaultScheme != "" && schemeErr != nil:
		return fmt.Errorf("-default-scheme: %s", describe(schemeErr))
	}
	s.base, err = parseFlagURL("-base", s.baseText)
	return err
}

var pathStyles = map[string]weburl.PathStyle{
	"":        weburl.NativePath,
	"posix":   weburl.POSIXPath,
	"windows": weburl.WindowsPath,
}

// parseFlagURL returns nil for a flag that was not given.
func parseFlagURL(name, text string) (*weburl.URL, error) {
	if text == "" {
		return nil, nil
	}
	u, err := weburl.Parse(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %s", name, describe(withoutSecretOffset(err, text)))
	}
	return u, nil
}

func countTrue(conditions ...bool) (n int) {
	for _, condition := range conditions {
		if condition {
			n++
		}
	}
	return n
}

const (
	schemeHint = "-default-scheme https reads it as an address"
	baseHint   = "-base https://example.org reads it as a link on that site"
)

// read returns a value, so that a URL needs no allocation.
func (s *source) read(c *console, it item) (weburl.URL, error) {
	switch {
	case s.isFile && it.isLine:
		return valueOf(s.readPath(strings.Trim(it.text, " \t")))
	case s.isFile:
		return valueOf(s.readPath(it.text))
	case s.defaultScheme != "":
		return valueOf(weburl.ParseAddress(it.text, s.defaultScheme))
	}
	u, err := s.base.Parse(it.text)
	if err != nil {
		return weburl.URL{}, s.withHint(err, it.text)
	}
	if u.HasOpaquePath() && readsAsAddress(it.text) {
		const warning = "warning: the text before the first colon was read as a scheme, so there is no host; "
		c.report(it.place(), warning+schemeHint)
	}
	return *u, nil
}

// withHint names the flag that would make text without a scheme parse.
func (s *source) withHint(err error, text string) error {
	switch {
	case !errors.Is(err, weburl.ErrMissingScheme):
		return err
	case readsAsAddress(text):
		return fmt.Errorf("%w; %s", withoutSecretOffset(err, text), schemeHint)
	case s.base == nil && strings.IndexAny(whitespace.TrimStart(text), "/.?#") == 0:
		return fmt.Errorf("%w; %s", withoutSecretOffset(err, text), baseHint)
	}
	return err
}

// readsAsAddress reports whether -default-scheme would find a host in text.
func readsAsAddress(text string) bool {
	address, err := weburl.ParseAddress(text, "https")
	return err == nil && !address.HasOpaquePath()
}

func valueOf(u *weburl.URL, err error) (weburl.URL, error) {
	if err != nil {
		return weburl.URL{}, err
	}
	return *u, nil
}

// readPath takes a relative path of this system from the working folder.
func (s *source) readPath(name string) (*weburl.URL, error) {
	if s.style != weburl.NativePath || name == "" {
		return weburl.FromFilePath(name, s.style)
	}
	absolute, err := absolutePath(name)
	if err != nil {
		return nil, err
	}
	if os.IsPathSeparator(name[len(name)-1]) { // a folder keeps its last slash
		const separator = string(filepath.Separator)
		absolute = strings.TrimSuffix(absolute, separator) + separator
	}
	return weburl.FromFilePath(absolute, s.style)
}

// absolutePath names the file that the system would open. Except on Windows, ".." leads
// to the parent of a symbolic link's target, which filepath.Abs does not know.
func absolutePath(name string) (string, error) {
	segments := strings.Split(name, "/")
	if runtime.GOOS == "windows" || !slices.Contains(segments, "..") {
		if filepath.IsAbs(name) {
			return name, nil
		}
		return filepath.Abs(name)
	}
	path := "/"
	var err error
	if !filepath.IsAbs(name) {
		path, err = os.Getwd()
	}
	for _, segment := range segments {
		if segment == ".." {
			target, _ := filepath.EvalSymlinks(path)
			path = cmp.Or(target, path) // a folder that does not exist is no link
		}
		path = filepath.Join(path, segment)
	}
	return path, err
}
