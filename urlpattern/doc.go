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
// A pattern sees a URL as it is serialized, with its escapes. docs/urlpattern.md
// has the syntax, and the common mistakes with their safe forms.
package urlpattern
