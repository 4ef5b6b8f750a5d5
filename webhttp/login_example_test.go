package webhttp_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/webhttp"
)

var home = weburl.MustParse("https://app.example/")

// afterLogin sends the user on to the page in "next", if that is on this site.
func afterLogin(w http.ResponseWriter, r *http.Request) {
	target, err := home.Parse(r.FormValue("next"))
	// A blob URL has the origin of the URL inside it, so check the scheme too.
	if err != nil || target.Scheme() != home.Scheme() || !target.Origin().SameOrigin(home.Origin()) {
		target = home
	}
	webhttp.Redirect(w, r, target, http.StatusSeeOther)
}

func ExampleRedirect() {
	for _, next := range []string{"/cart?step=2", "/app#/../admin", "/50%off", `/\other.example`} {
		r := httptest.NewRequest("POST", "https://app.example/login?next="+url.QueryEscape(next), nil)
		w := httptest.NewRecorder()
		afterLogin(w, r)
		fmt.Println(w.Code, w.Header().Get("Location"))
	}
	// Output:
	// 303 /cart?step=2
	// 303 /app#/../admin
	// 303 /50%25off
	// 303 /
}
