module github.com/weburl/weburl/bench

go 1.26.0

require (
	github.com/PuerkitoBio/purell v1.2.1
	github.com/google/go-cmp v0.7.0
	github.com/weburl/weburl v0.0.0
	github.com/valyala/fasthttp v1.80.0
	go.yaml.in/yaml/v3 v3.0.6
	mvdan.cc/xurls/v2 v2.7.0
)

require (
	github.com/klauspost/compress v1.20.4 // indirect
	github.com/molecule-man/go-brrr v1.3.1 // indirect
	github.com/valyala/bytebufferpool v1.0.0 // indirect
	golang.org/x/net v0.65.0 // indirect
	golang.org/x/text v0.45.0 // indirect
)

replace github.com/weburl/weburl => ../
