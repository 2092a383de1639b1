package syntax

// Statement is a node that stands in a [Block]. A lone semicolon leaves none.
type Statement interface {
	Node
	statement()
}

// Block is a scope's statements. Its span runs from the end of the token that opens it to the start of the one that
// closes it.
type Block struct {
	Span
	Statements []Statement
}

// Loop is what every loop has.
type Loop struct {
	Body *Block
	// HasBreak and HasContinue are true if such a statement belongs to this loop.
	HasBreak, HasContinue bool
}

type (
	// Declare is "local Locals = Values". Values may be empty, and do not see Locals.
	Declare struct {
		Span
		Locals []*Local
		Values []Expression
	}

	// LocalFunction is "local function name". Function sees Local.
	LocalFunction struct {
		Span
		Local    *Local
		Function *Function
	}

	// Assign is "Targets = Values"; each target is a *Name or an *Index. The statement "function a.b:c() end" is an
	// Assign too, of one *Function whose Name is set.
	Assign struct {
		Span
		Targets, Values []Expression
	}

	// CompoundAssign is "Target += Value" and its kin. Target is a *Name or an *Index, whose parts are evaluated once.
	CompoundAssign struct {
		Span
		Operator      Operator
		Target, Value Expression
	}

	// CallStatement is a call whose results are dropped.
	CallStatement struct {
		Span
		Call *Call
	}

	// Do is "do Body end".
	Do struct {
		Span
		Body *Block
	}

	// If has a clause for "if" and one for each "elseif". Else may be nil.
	If struct {
		Span
		Clauses []Clause
		Else    *Block
	}

	// While is "while Condition do Body end".
	While struct {
		Span
		Loop
		Condition Expression
	}

	// Repeat is "repeat Body until Condition". Condition sees Body's locals, but never one whose declaration a
	// continue can skip: the parser refuses that.
	Repeat struct {
		Span
		Loop
		Condition Expression
	}

	// NumericFor is "for Variable = First, Limit, Step do Body end". Step may be nil.
	NumericFor struct {
		Span
		Loop
		Variable           *Local
		First, Limit, Step Expression
	}

	// GenericFor is "for Variables in Values do Body end".
	GenericFor struct {
		Span
		Loop
		Variables []*Local
		Values    []Expression
	}

	// Return is the last statement of its block.
	Return struct {
		Span
		Values []Expression
	}

	// Break leaves the innermost loop, which is Loop.
	Break struct {
		Span
		Loop *Loop
	}

	// Continue goes to the end of the body of the innermost loop, which is Loop.
	Continue struct {
		Span
		Loop *Loop
	}

	// Goto jumps to Label, which is in the same block or an enclosing one of the same function.
	Goto struct {
		Span
		Name  string
		Label *Label
	}

	// Label is "::Name::". Used is true if a Goto points to it.
	Label struct {
		Span
		Name string
		Used bool
	}
)

// Clause is one condition of an [If] with its block.
type Clause struct {
	Condition Expression
	Body      *Block
}

func (*Declare) statement()        {}
func (*LocalFunction) statement()  {}
func (*Assign) statement()         {}
func (*CompoundAssign) statement() {}
func (*CallStatement) statement()  {}
func (*Do) statement()             {}
func (*If) statement()             {}
func (*While) statement()          {}
func (*Repeat) statement()         {}
func (*NumericFor) statement()     {}
func (*GenericFor) statement()     {}
func (*Return) statement()         {}
func (*Break) statement()          {}
func (*Continue) statement()       {}
func (*Goto) statement()           {}
func (*Label) statement()          {}
