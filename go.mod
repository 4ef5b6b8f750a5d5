module github.com/weburl/weburl

go 1.26.0

require github.com/google/go-cmp v0.7.0

require (
	golang.org/x/net v0.65.0
	golang.org/x/text v0.45.0
)
