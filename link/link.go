// Package link finds the links in plain text, such as a chat message or a log.
//
// It finds only links that are written with a web scheme: http, https, ws, wss or ftp.
// It guesses no bare domains and no e-mail addresses. Where a link ends follows Unicode's
// UTS #58, https://www.unicode.org/reports/tr58/, so these all end after "Go_(game)":
//
//	See https://example.org/Go_(game).
//	(https://example.org/Go_(game))
//	请看https://example.org/Go_(game)，谢谢
//
// It departs from that standard in two ways. It passes over a link that has credentials, or
// whose host a reader would mistake, such as "0x7f.1". And it ends a link at markup, such as
// "<" or a backtick, and at CJK punctuation.
package link

import (
	"iter"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/ascii"
	"github.com/weburl/weburl/internal/linkchar"
)

// A Link is a URL that was found in text. text[Start:End] is the link as it is written.
type Link struct {
	Start, End int // byte offsets into the text
	URL        *weburl.URL
}

// Find yields the links in text, in order. They never overlap, and each parses to its URL.
// It takes time in proportion to the text's length, and the text need not be UTF-8.
//
// Text is no link if it would lead to another host than a reader sees. So Find passes
// over "https://bank.example@other.example", and over "http://0x7f.1".
//
// A URL may share memory with text. To keep a few links from a large text, parse a copy
// of each from [strings.Clone].
func Find(text string) iter.Seq[Link] {
	return func(yield func(Link) bool) {
		for from := 0; ; {
			n := strings.Index(text[from:], "://")
			if n < 0 {
				return
			}
			colon := from + n
			start, end, ok := linkAround(text, colon)
			if !ok {
				from = colon + len("://")
				continue
			}
			from = end
			// The host and the port are known to be good, so only a link that is too long fails here.
			u, err := weburl.Parse(text[start:end])
			if err == nil && !yield(Link{start, end, u}) {
				return
			}
		}
	}
}

// linkAround measures the link whose "://" is at text[colon]. It cannot overlap the link
// before, which would have taken in this "://" along with the scheme.
//
// It settles whether there is a link before it reads the path. Reading a long path and
// then giving up would take quadratic time, since the path may have the next "://" in it.
func linkAround(text string, colon int) (start, end int, ok bool) {
	start, ok = schemeStart(text, colon)
	hostStart := colon + len("://")
	if !ok || hasCredentials(text[hostStart:]) {
		return 0, 0, false
	}
	hostLength, ok := readHost(text[hostStart:])
	if !ok {
		return 0, 0, false
	}
	end, ok = portEnd(text, hostStart+hostLength)
	if !ok {
		return 0, 0, false
	}
	switch ascii.At(text, end) {
	case '/', '?', '#':
		end += tailLength(text[end:], ascii.At(text, start-1))
	}
	return start, end, true
}

// schemeStart returns where the web scheme before text[colon] starts.
func schemeStart(text string, colon int) (start int, ok bool) {
	endsWith := func(scheme string) bool {
		start = colon - len(scheme)
		return start >= 0 && strings.EqualFold(text[start:colon], scheme)
	}
	// These count even if a word runs into them, as the "n" of an escaped newline does.
	if endsWith("https") || endsWith("http") {
		return start, true
	}
	// These also end other schemes, such as "sftp" and "news".
	if endsWith("ftp") || endsWith("wss") || endsWith("ws") {
		r, _ := utf8.DecodeLastRuneInString(text[:start])
		before := linkchar.Of(r)
		isInWord := before.Is(linkchar.Letter|linkchar.Digit) && !before.Is(linkchar.Unspaced)
		return start, !isInWord
	}
	return 0, false
}

// hasCredentials reports whether the authority at the start of s has an "@". It stops at
// a slash, and so at the next "://".
func hasCredentials(s string) bool {
	for _, r := range s {
		switch r {
		case '@':
			return true
		case '/', '?', '#', '"', '>':
			return false
		}
		if linkchar.Of(r).Term() == linkchar.Hard {
			return false
		}
	}
	return false
}

// portEnd passes over a colon and digits at text[i]. ok is false if they are too many for a port.
func portEnd(text string, i int) (end int, ok bool) {
	if ascii.At(text, i) != ':' || !ascii.IsDigit(ascii.At(text, i+1)) {
		return i, true
	}
	end = ascii.DigitsEnd(text, i+1)
	_, err := strconv.ParseUint(text[i+1:end], 10, 16)
	return end, err == nil
}
