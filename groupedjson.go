package weburl

import (
	"github.com/weburl/weburl/internal/printable"
)

// GroupedJSON returns the list as a JSON object, with names in the order that
// they first appear. A repeated name has an array, and any other a string.
// Characters that a terminal would obey or hide are escaped.
//
// Grouping loses the order between names, so this is not how a list marshals.
func (p *SearchParams) GroupedJSON() []byte {
	var names []string
	values := map[string][]string{}
	size := len("{}")
	for name, value := range p.All() {
		if values[name] == nil {
			names = append(names, name)
			size += printable.JSONLength(name) + len(":[]")
		}
		values[name] = append(values[name], value)
		size += printable.JSONLength(value) + len(",")
	}

	text := append(make([]byte, 0, size), '{')
	for i, name := range names {
		if i > 0 {
			text = append(text, ',')
		}
		text = printable.AppendJSON(text, name)
		text = append(text, ':')
		list := values[name]
		if len(list) == 1 {
			text = printable.AppendJSON(text, list[0])
			continue
		}
		separator := byte('[')
		for _, value := range list {
			text = append(text, separator)
			text = printable.AppendJSON(text, value)
			separator = ','
		}
		text = append(text, ']')
	}
	return append(text, '}')
}
