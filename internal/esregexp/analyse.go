package esregexp

import "math/bits"

// analyse orders the live instructions, and notes what spares the backtracker a
// choice or a loop.
func (p *Program) analyse() {
	p.order = make([]pc, 0, len(p.instructions))
	p.visit(p.entry)
	for i := 0; i < len(p.order); i++ {
		in := &p.instructions[p.order[i]]
		if in.op != opText && in.op != opRun {
			continue
		}
		p.visit(in.next)
		if in.op == opText {
			continue
		}
		in.noChoice = in.count.Min == in.count.Max || in.set.overlap(p.instructions[in.next].first) == charSet{}
		switch others := in.set.union(endOfText).complement(); bits.OnesCount64(others[0]) + bits.OnesCount64(others[1]) {
		case 0:
			in.isAny = true
		case 1:
			in.stop = others.lowest()
		}
	}
}

// visit adds an instruction to the order, after those that it goes on to without
// reading, and returns what it can start with. Every loop reads, so this ends.
func (p *Program) visit(at pc) charSet {
	in := &p.instructions[at]
	if in.isOrdered {
		return in.first
	}
	in.isOrdered = true
	switch in.op {
	case opAccept:
		in.first = endOfText
	case opSucceed:
		in.first = charSet{}.complement()
	case opText:
		if in.set.add(in.text[0]); in.fold {
			in.set = in.set.folded()
		}
		in.first = in.set
	case opRun:
		if in.first = in.set; in.count.Min == 0 {
			in.first = in.set.union(p.visit(in.next))
		}
	case opSplit:
		in.first = p.visit(in.next).union(p.visit(in.alt))
	case opSave, opAssert, opLook:
		in.first = p.visit(in.next)
	}
	p.order = append(p.order, at)
	return in.first
}
