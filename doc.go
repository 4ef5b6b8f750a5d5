// Package weburl reads and writes URLs exactly as a browser does. It implements
// the WHATWG URL Standard, https://url.spec.whatwg.org/.
//
// # Parsing
//
// [Parse] takes an absolute URL, and [URL.Parse] a link against a base. Both
// repair what a browser repairs, so "HTTPS:\\Example.org:443/a/../b c" becomes
// "https://example.org/b%20c". A [URL] is always absolute and always in that
// canonical form, which makes it safe to compare with == and to use as a map key.
//
// An [*Error] gives the standard's name for a failure and a byte offset, and
// never holds the input. [Validate] also reports what the parser repaired.
//
// # Reading and editing
//
// The getters have the browser's names and results, so they are percent-encoded
// and keep their delimiters:
//
//	https://user:pass@example.org:8080/a/b?q=1#top
//
//	Protocol  "https:"         Host      "example.org:8080"    Pathname  "/a/b"
//	Username  "user"           Hostname  "example.org"         Search    "?q=1"
//	Password  "pass"           Port      "8080"                Hash      "#top"
//
// Each has a setter, which takes URL syntax. Where a browser would silently
// ignore the value, the setter returns an error and changes nothing.
//
// For data, as opposed to syntax, use the methods that encode and decode for you:
//
//   - the query: [URL.SearchParams], or [URL.SetQueryPair] to keep its other bytes
//   - the path: [URL.Segments] and [URL.AppendPath]
//   - the host: [URL.ParsedHost] and [URL.DialAddress]
//
// # In a service
//
// Compare origins with [Origin.SameOrigin], hand a URL to net/http with
// [URL.NetURL], and log it with [URL.Redacted], which log/slog does by itself.
// A URL marshals as text, so it works with encoding/json, flag.TextVar and
// database/sql. To keep net/url's types instead, import this module's net/url.
//
// # Untrusted input
//
// Time and memory grow in step with the input, which may have [MaxLength] bytes.
// Bytes that are not UTF-8 are percent-encoded as they are; in a domain they
// fail. A URL may share memory with the string that it was parsed from, so clone
// a small piece of a large document before you parse it to keep.
package weburl
