module github.com/weburl/weburl/bench/whatwg

go 1.27.0

require (
	github.com/nationallibraryofnorway/whatwg-url v0.9.1
	github.com/weburl/weburl v0.0.0
)

require (
	golang.org/x/net v0.65.0 // indirect
	golang.org/x/text v0.45.0 // indirect
)

replace github.com/weburl/weburl => ../../
