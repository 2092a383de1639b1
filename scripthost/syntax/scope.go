package syntax

const environmentName = "_ENV"

// binding is a local that is in scope.
type binding struct {
	local    *Local
	shadowed *binding
	// lastUse is the offset of its latest use. An open function that started before that has captured it already.
	lastUse int32
	// skippedBy is the continue that can pass over its declaration to an until.
	skippedBy *Continue
}

type functionScope struct {
	function *Function
	parent   *functionScope
	// labels are those that a goto here can see behind it.
	labels map[string]*Label
	loop   *loopScope
}

type loopScope struct {
	loop          *Loop
	firstContinue *Continue
}

type blockScope struct {
	parent *blockScope
	// firstLocal is the number of locals in scope when the block opened.
	firstLocal int
	labels     []*Label
	// pending holds, by name, the gotos that await a label further on.
	pending map[string][]*Goto
	// intruder jumps past the declaration of intruded, which is allowed only if nothing but labels follows.
	intruder *Goto
	intruded *Local
}

func (reader *parser) openBlock() {
	reader.descend()
	reader.block = &blockScope{parent: reader.block, firstLocal: len(reader.active)}
}

// closeBlock ends the block's locals and labels, and hands its unanswered gotos to the block around it.
func (reader *parser) closeBlock() {
	block := reader.block
	for index := len(reader.active) - 1; index >= block.firstLocal; index-- {
		ending := reader.active[index]
		reader.visible[ending.local.Name] = ending.shadowed
	}
	reader.active = reader.active[:block.firstLocal]
	for _, label := range block.labels {
		delete(reader.function.labels, label.Name)
	}
	reader.block = block.parent
	for name, jumps := range block.pending {
		reader.block.await(name, jumps...)
	}
	reader.ascend()
}

func (block *blockScope) await(name string, jumps ...*Goto) {
	if block.pending == nil {
		block.pending = map[string][]*Goto{}
	}
	block.pending[name] = append(block.pending[name], jumps...)
}

func (reader *parser) openFunction(function *Function) {
	if reader.function != nil {
		function.Parent = reader.function.function
	}
	reader.function = &functionScope{function: function, parent: reader.function}
	reader.openBlock()
}

func (reader *parser) closeFunction() {
	var earliest *Goto
	for _, jumps := range reader.block.pending {
		if earliest == nil || jumps[0].Start.Offset < earliest.Start.Offset {
			earliest = jumps[0]
		}
	}
	if earliest != nil {
		reader.lexer.fail(earliest.Start, "no visible label %s for goto", quote(earliest.Name))
		reader.block.pending = nil
	}
	reader.closeBlock()
	reader.function = reader.function.parent
}

func (reader *parser) newLocal(name Token) *Local {
	return &Local{Span: name.Span, Name: name.Text, Owner: reader.function.function}
}

func (reader *parser) declare(locals ...*Local) {
	for _, local := range locals {
		declared := &binding{local: local, shadowed: reader.visible[local.Name], lastUse: -1}
		reader.visible[local.Name] = declared
		reader.active = append(reader.active, declared)
	}
}

// resolve turns a name into the variable that it means here.
func (reader *parser) resolve(name Token) Expression {
	if found := reader.visible[name.Text]; found != nil {
		return reader.use(found, name.Span)
	}
	if environment := reader.visible[environmentName]; environment != nil {
		key := &String{Span: name.Span, Value: name.Text}
		return &Index{Span: name.Span, Object: reader.use(environment, name.Span), Key: key}
	}
	return &Name{Span: name.Span, Name: name.Text}
}

func (reader *parser) use(found *binding, span Span) *Name {
	local := found.local
	if found.skippedBy != nil {
		reader.lexer.fail(span.Start, "'until' uses the local %s, whose declaration the 'continue' at line %d skips",
			quote(local.Name), found.skippedBy.Line())
	}
	user := reader.function.function
	for ; user != local.Owner && user.Start.Offset > found.lastUse; user = user.Parent {
		local.Captured = true
		user.Upvalues = append(user.Upvalues, local)
	}
	found.lastUse = span.Start.Offset
	local.Reads++
	return &Name{Span: span, Name: local.Name, Local: local}
}

// markAssigned checks that target can be assigned, and records that it is.
func (reader *parser) markAssigned(target Expression, isAlsoRead bool) {
	switch target := target.(type) {
	case *Index:
	case *Name:
		if target.Local == nil {
			return
		}
		if target.Local.Attribute != Plain {
			reader.lexer.fail(target.Start, "attempt to assign to const variable %s, declared at line %d",
				quote(target.Name), target.Local.Line())
		}
		target.Local.Assigned = true
		if !isAlsoRead {
			target.Local.Reads--
		}
	default:
		reader.lexer.fail(target.Range().Start, "only a variable or a field can be assigned to")
	}
}

func (reader *parser) addGoto(jump *Goto) {
	if label := reader.function.labels[jump.Name]; label != nil {
		jump.Label = label
		label.Used = true
		return
	}
	reader.block.await(jump.Name, jump)
}

func (reader *parser) addLabel(label *Label) {
	if earlier := reader.function.labels[label.Name]; earlier != nil {
		reader.lexer.fail(label.Start, "label %s is already defined at line %d", quote(label.Name), earlier.Line())
	}
	if reader.function.labels == nil {
		reader.function.labels = map[string]*Label{}
	}
	reader.function.labels[label.Name] = label
	block := reader.block
	block.labels = append(block.labels, label)
	for _, jump := range block.pending[label.Name] {
		jump.Label = label
		label.Used = true
		if block.intruder != nil || len(reader.active) == block.firstLocal {
			continue
		}
		if latest := reader.active[len(reader.active)-1].local; latest.Start.Offset > jump.Start.Offset {
			block.intruder = jump
			block.intruded = latest
		}
	}
	delete(block.pending, label.Name)
}

// refuseIntruder is called where code follows, which could see a local that a goto has jumped past.
func (reader *parser) refuseIntruder() {
	if jump := reader.block.intruder; jump != nil {
		reader.lexer.fail(jump.Start, "goto %s jumps into the scope of local %s, declared at line %d",
			quote(jump.Name), quote(reader.block.intruded.Name), reader.block.intruded.Line())
	}
}

// markSkipped notes which of the block's locals are declared after jump, which may be nil.
func (reader *parser) markSkipped(jump *Continue) {
	for _, declared := range reader.active[reader.block.firstLocal:] {
		if jump != nil && declared.local.Start.Offset > jump.Start.Offset {
			declared.skippedBy = jump
		}
	}
}
