package esregexp

// An analyser turns what the compiler emitted into a program. It drops the instructions
// that no match can reach, puts the others in order, and notes what spares the
// backtracker a choice or a loop.
type analyser struct {
	emitted []instruction
	order   []pc // the live instructions, each after those that it goes on to without reading
	place   []pc // for each emitted instruction, its index in order plus one, or 0 for none yet
}

func analyse(emitted []instruction, entry pc, backward bool) *Program {
	indexes := make([]pc, 2*len(emitted))
	a := analyser{emitted: emitted, order: indexes[:0:len(emitted)], place: indexes[len(emitted):]}
	a.visit(entry)
	// What follows an instruction that reads may come anywhere, so it is visited
	// afterwards. That adds to the order while this loop runs.
	for i := 0; i < len(a.order); i++ {
		switch in := &emitted[a.order[i]]; in.op {
		case opText:
			a.visit(in.next)
		case opRun:
			in.noteShortcuts(a.visit(in.next))
		}
	}

	p := &Program{instructions: make([]instruction, len(a.order)), entry: a.renumbered(entry), backward: backward}
	for i, old := range a.order {
		in := &p.instructions[i]
		*in = emitted[old]
		in.next = a.renumbered(in.next)
		in.alt = a.renumbered(in.alt)
	}
	return p
}

// renumbered returns an instruction's index in the program. A field that its op does not use gets 0.
func (a *analyser) renumbered(old pc) pc { return max(a.place[old]-1, 0) }

// visit adds an instruction to the order, after those that it goes on to without
// reading, and returns what it can start with. Every loop reads, so this ends.
func (a *analyser) visit(at pc) charSet {
	in := &a.emitted[at]
	if a.place[at] != 0 {
		return in.first
	}
	switch in.op {
	case opAccept:
		in.first = endOfText
	case opSucceed:
		in.first = charSet{}.complement()
	case opText:
		in.set.add(in.text[0])
		if in.fold {
			in.set = in.set.folded()
		}
		in.first = in.set
	case opRun:
		in.first = in.set
		if in.count.Min == 0 {
			in.first = in.first.union(a.visit(in.next))
		}
	case opSplit:
		in.first = a.visit(in.next).union(a.visit(in.alt))
	case opSave, opAssert, opLook:
		in.first = a.visit(in.next)
	}
	a.order = append(a.order, at)
	a.place[at] = pc(len(a.order))
	return in.first
}

// noteShortcuts prepares a run, given the characters that can follow it. In [^/]+/ no
// follower is in the set, so the run has no choice, and a search for "/" finds its end.
func (in *instruction) noteShortcuts(followers charSet) {
	in.noChoice = in.count.Min == in.count.Max || in.set.overlap(followers).size() == 0
	others := in.set.union(endOfText).complement()
	switch others.size() {
	case 0:
		in.isAny = true
	case 1:
		in.stop = others.lowest()
	}
}
