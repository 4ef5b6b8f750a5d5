package webhttp_test

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"time"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/webhttp"
)

var (
	fileSite   = weburl.MustParse("https://files.example/")
	signingKey = []byte(rand.Text()) // a service with several processes loads one shared secret
)

func signatureOf(u *weburl.URL) string {
	mac := hmac.New(sha256.New, signingKey)
	mac.Write([]byte(u.Href()))
	return hex.EncodeToString(mac.Sum(nil))
}

// signedLink returns a link to a tenant's list, which works until a time.
func signedLink(tenant string, expires time.Time) (*weburl.URL, error) {
	link := fileSite.Clone()
	err := errors.Join(
		link.AppendPath("t", tenant, "list"),
		link.AppendQueryPair("expires", strconv.FormatInt(expires.Unix(), 10)),
	)
	if err != nil {
		return nil, err
	}
	return link, link.AppendQueryPair("sig", signatureOf(link))
}

// requireSignature lets only the links of signedLink through.
func requireSignature(next http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		u, err := webhttp.RequestURL(r, fileSite.Origin())
		if err != nil {
			http.Error(w, "bad request", http.StatusBadRequest)
			return
		}
		signature, _ := u.QueryPair("sig")
		isSigned := u.DeleteQueryPair("sig") == nil && hmac.Equal([]byte(signature), []byte(signatureOf(u)))
		expires, err := strconv.ParseInt(u.SearchParams().Get("expires"), 10, 64)
		if !isSigned || err != nil || time.Now().Unix() > expires {
			http.Error(w, "forbidden", http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	}
}

func ExampleRequestURL() {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /t/{tenant}/{action...}", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/plain")
		fmt.Fprintln(w, "the files of", r.PathValue("tenant"))
	})
	handler := requireSignature(mux)

	link, err := signedLink("alice", time.Now().Add(time.Hour))
	if err != nil {
		log.Fatal(err)
	}
	for _, tenant := range []string{"alice", "bob", "bob/%2e%2e/alice"} {
		w := httptest.NewRecorder()
		handler(w, httptest.NewRequest("GET", strings.Replace(link.Href(), "alice", tenant, 1), nil))
		fmt.Print(w.Body)
	}
	// Output:
	// the files of alice
	// forbidden
	// bad request
}
