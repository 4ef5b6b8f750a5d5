// Package webhttp joins package weburl to net/http, so that the URL which a program
// checked is the URL that is then used.
//
// In a server, [RequestURL] gives the URL of a request, [Redirect] sends the client to a
// URL, and [Forward] passes the request on to one. The Examples are whole handlers.
//
// In a client, [NewRequest] makes a request for a URL, and [Transport] reads the Location
// of a redirect as a browser does.
//
// The package is separate so that package weburl does not link net/http.
package webhttp
