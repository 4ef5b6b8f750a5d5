package urlpattern

import "slices"

// A shape is a component's fixed text, with one of these marks for each group. No
// canonical text has them. A shape fits all that its component matches, and more.
const (
	oneMark  = "\x00" // text without a delimiter
	manyMark = "\x01" // any text
)

// shapes returns a shape for each way to take or leave the optional parts, up to most
// shapes. Each optional part doubles their number, so the later ones count as any text.
// With room for two, "/a/:b?/c{/d}?" gives "/a/c" + manyMark and "/a/" + oneMark + "/c" + manyMark.
func (c *component) shapes(most int) []string {
	shapes := [][]byte{nil}
	for i := range c.parts {
		p := &c.parts[i]
		text, withPart := p.shape(), shapes
		if p.isOptional() && 2*len(shapes) > most {
			text = manyMark
		} else if p.isOptional() {
			for _, shape := range shapes {
				shapes = append(shapes, slices.Clone(shape))
			}
			withPart = shapes[len(shapes)/2:]
		}
		for j := range withPart {
			withPart[j] = append(withPart[j], text...)
		}
	}
	texts := make([]string, len(shapes))
	for i, shape := range shapes {
		texts[i] = string(shape)
	}
	return texts
}

// shape returns the shape of a part that is not left out.
func (p *part) shape() string {
	switch {
	case p.kind == fixedText && !p.repeats():
		return p.prefix
	case p.staysInSegment && !p.repeats():
		return p.prefix + oneMark + p.suffix
	}
	return p.prefix + manyMark + p.suffix
}
