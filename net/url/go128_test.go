//go:build go1.28

package url_test

import (
	"fmt"
	"testing"

	"github.com/weburl/weburl/internal/expect"
	"github.com/weburl/weburl/net/url"
)

func TestMustParse(t *testing.T) {
	expect.Equal(t, "our own reading", "xn--bcher-kva.example", url.MustParse("https://bücher.example/100%").Host)
	defer func() {
		const want = `parse "db://app:xxxxx@h:x/?token=xxxxx": invalid port ":x" after host`
		expect.Equal(t, "the panic", want, fmt.Sprint(recover()))
	}()
	url.MustParse("db://app:hunter2@h:x/?token=hunter2")
}

func TestParseQueryWithLimits(t *testing.T) {
	for limit, want := range map[int]string{1: "map[] true", 2: "map[a:[1] b:[2]] false"} {
		values, err := url.ParseQueryWithLimits("a=1&b=2", url.QueryLimits{MaxValueCount: limit})
		expect.Equal(t, "values, and an error", want, fmt.Sprint(values, err != nil))
	}
}
