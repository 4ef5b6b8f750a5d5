// Package weburl reads and writes URLs by the WHATWG URL Standard, which browsers
// follow: https://url.spec.whatwg.org/. The package's Examples show the everyday jobs.
//
// # Parsing
//
// [Parse] takes an absolute URL, [URL.Parse] a link against a base, and
// [ParseAddress] what a person types. They repair what the standard repairs, so
// "HTTPS:\\Example.org:443/a/../b c" becomes "https://example.org/b%20c". A [URL] is
// always absolute and always in that canonical form. For a link that must stay as it is
// written, and may be relative, use a [Reference].
//
// They return a pointer, so compare two results with [URL.Equal] or [URL.Compare],
// and use *u as a map key. To treat "%7E" and "~" as equal too, compare the results of
// [URL.Normalized].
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
// ignore the value, the setter returns an error and changes nothing. The exception is
// [URL.SetHost] with a bad port, which still sets the hostname.
//
// [URL.Join] takes syntax too. It puts an endpoint such as "/v1/users?x=1" under a base.
//
// For data, as opposed to syntax, use the methods that encode and decode for you:
//
//   - the path: [URL.Segments], [URL.AppendPath], [URL.ReplaceSegments] and [URL.Rebase]
//   - the credentials: [URL.Credentials] and [URL.SetCredentials]
//   - the host: [URL.ParsedHost] and [URL.DialAddress]
//
// # Which query API
//
// Use [URL.SearchParams] for a query of your own, or to behave as JavaScript does.
// It holds text, so a byte that is not UTF-8 is lost: it reads "caf%E9" as "caf\uFFFD".
// Any edit spells the whole query anew. For a library that fills a struct from net/url's
// Values, convert with [SearchParams.Values] and [SearchParamsFromValues].
//
// Use [URL.QueryPair], [URL.SetQueryPair] and the like for a URL that someone else
// made, as in a crawler or a gateway, or that is signed. They read exact bytes, and
// leave the other pairs as they are written.
//
// Use package charset when you know that the query is in a legacy encoding.
//
// # In a service
//
// Compare origins with [Origin.SameOrigin], allow a host and its subdomains with
// [Host.Within], and check a login's "next" with [Reference.IsLocal]. Go to and from
// net/http with package webhttp. To keep net/url's types, import this module's net/url.
//
// Log a URL with [URL.Redacted]. The verb %+v masks it in the same way, and so does
// log/slog when the URL is an attribute's whole value.
//
// A URL or a pair list marshals as text, so it works with JSON, YAML, XML, gob and
// flag.TextVar. A URL also works with database/sql. For a pair list, store its String there.
//
// # Untrusted input
//
// Time and memory grow in step with the input, which may have [MaxLength] bytes.
// Bytes that are not UTF-8 are percent-encoded as they are; in a domain they
// fail.
//
// A URL may share memory with the string that it was parsed from. If you will keep a URL
// that was cut from a large document, parse a copy from strings.Clone, so that the
// document can be freed.
package weburl
