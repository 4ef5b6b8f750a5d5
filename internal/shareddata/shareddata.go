// Package shareddata gives tests the public test data, which is kept outside
// the repository in a folder named "shared" beside the checkout.
package shareddata

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
)

// Path returns where the named file or folder is. If it is absent, the test is
// skipped, or fails if WEBURL_REQUIRE_SHARED is set.
func Path(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join(moduleRoot(t), "..", "shared", name)
	if _, err := os.Stat(path); err != nil {
		if os.Getenv("WEBURL_REQUIRE_SHARED") != "" {
			t.Fatalf("WEBURL_REQUIRE_SHARED is set, but the public test data is absent: %v", err)
		}
		t.Skipf("../shared/%s is absent; docs/conformance.md says how to get it", name)
	}
	return path
}

// Read returns the content of the named file.
func Read(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(Path(t, name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// AtLeast logs how many cases ran, and fails on fewer than a whole file has. A newer one may have more.
func AtLeast(t testing.TB, least, ran int) {
	t.Helper()
	t.Logf("%d cases", ran)
	if ran < least {
		t.Errorf("a whole file has %d cases or more", least)
	}
}

// DecodeStrictly is json.Unmarshal, except that it refuses a key that *v lacks,
// so that a mistyped one cannot pass for a check.
func DecodeStrictly[T any](data []byte, v *T) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	return decoder.Decode(v)
}

// Objects decodes the objects of a JSON array, passing over the strings that
// web-platform-tests puts between them as comments.
func Objects[T any](t testing.TB, array []byte) []T {
	t.Helper()
	var entries []json.RawMessage
	if err := json.Unmarshal(array, &entries); err != nil {
		t.Fatal(err)
	}
	var objects []T
	for _, entry := range entries {
		if entry[0] == '"' {
			continue
		}
		var object T
		if err := json.Unmarshal(entry, &object); err != nil {
			t.Fatal(err)
		}
		objects = append(objects, object)
	}
	if len(objects) == 0 {
		t.Fatal("the file has no cases")
	}
	return objects
}

func moduleRoot(t testing.TB) string {
	dir, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			break
		}
	}
	return dir
}
