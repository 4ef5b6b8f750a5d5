package traversal

import (
	"math/rand/v2"
	"regexp"
	"testing"

	"github.com/weburl/weburl/internal/expect"
)

func TestCanClimb(t *testing.T) {
	reference := regexp.MustCompile(`(^|[/\\])\.\.($|[/\\;])`)
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		path := make([]byte, random.IntN(8))
		for i := range path {
			path[i] = `.../\;a`[random.IntN(7)]
		}
		expect.Equal(t, string(path), reference.Match(path), CanClimb(string(path)))
	}
}
