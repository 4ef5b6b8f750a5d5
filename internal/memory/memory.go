// Package memory keeps a short string from holding on to a long one.
package memory

import "strings"

// Fit returns s, which lies in an allocation of so many bytes, or a copy if that is much larger.
func Fit(s string, allocated int) string {
	if allocated > len(s)+len(s)/4+128 {
		return strings.Clone(s)
	}
	return s
}
