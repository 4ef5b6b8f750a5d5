package webhttp_test

import (
	"testing"

	"github.com/weburl/weburl"
	"github.com/weburl/weburl/internal/expect"
)

func TestTheManualsRouterRefusesARuleThatCannotWork(t *testing.T) {
	public := weburl.MustParse("https://example.org").Origin()
	for _, rule := range []string{
		`{"from":"/a","to":"/b"}`,
		`{"from":"/a","to":"https://example.org/b"}`,
		`{"from":"/a","to":"ftp://backend/b"}`,
		`{"from":"/a","to":"/b","redirect":200}`,
		`{"from":"/a","to":"/b","redirect":304}`,
		`{"from":"/a","to":"/{b}","redirect":301}`,
		`{"to":"/b","redirect":301}`,
	} {
		_, err := newRouter(public, "["+rule+"]")
		expect.Equal(t, rule+" is refused", true, err != nil)
	}
	_, err := newRouter(public, `[{"from":"/:t","to":"http://{t}.backend:8080/{t}"}]`)
	expect.Equal(t, "a placeholder in the host", nil, err)
}
