// Package urlpattern matches URLs against patterns such as
// "https://*.example.org/books/:id". It implements the URL Pattern Standard,
// https://urlpattern.spec.whatwg.org/.
//
// A [Pattern] has a pattern for each of a URL's eight components. [Compile] reads
// them from one string, and [CompileParts] takes them one by one. A [List] finds
// the first of many patterns that matches. A [Rule] rewrites a match by a template,
// and [Pattern.Generate] builds a path from values.
//
// Matching takes time in proportion to the URL's length, whatever the pattern, so
// patterns may come from strangers. For that, regexp groups cannot have
// backreferences, and a pattern's size is limited.
//
// # Syntax
//
//	:name       one or more characters, up to a "/" in a pathname or a "." in a hostname
//	*           anything, even nothing
//	(regexp)    what the regexp matches; it may follow a name, as in :id(\d+)
//	{text}      the text inside, which may have one group
//	? * +       after a group or braces: at most once, any number of times, at least once
//	\           the next character, as plain text
//
// # Common mistakes
//
//   - "/api/:rest*" misses "/api/", and "/api/*" misses "/api". Write "/api{/*}?".
//   - "https://*example.org" matches "notexample.org". Write "https://{*.}?example.org".
//   - A pattern sees a URL with its escapes, so "/admin" misses "/%61dmin". Match the
//     result of [weburl.URL.Normalized], and list what is allowed, not what is denied.
package urlpattern
