package syntax

// Expression is a node that gives a value.
type Expression interface {
	Node
	expression()
}

type (
	// Nil is the literal nil.
	Nil struct{ Span }

	// Boolean is true or false.
	Boolean struct {
		Span
		Value bool
	}

	// Number is a numeral. It is never written with a sign: -1 is a [Unary].
	Number struct {
		Span
		Value float64
	}

	// String is a string literal with its escapes decoded, or the name in a.name or {name = 1}.
	String struct {
		Span
		Value string
	}

	// Vararg is "...".
	Vararg struct{ Span }

	// Name is a variable. Local is nil for a global. Where a local called _ENV is in scope, a free name is parsed as
	// an [Index] of that local instead; with none in scope, _ENV itself is a global Name.
	Name struct {
		Span
		Name  string
		Local *Local
	}

	// Index is Object[Key]. For Object.name, Key is a *String.
	Index struct {
		Span
		Object, Key Expression
	}

	// Call is Callee(Arguments), or Callee:Method(Arguments) if Method is not empty.
	Call struct {
		Span
		Callee    Expression
		Method    string
		Arguments []Expression
		// Open is where the arguments start.
		Open Position
	}

	// Paren is an expression in round brackets, which cut it to one value.
	Paren struct {
		Span
		Inner Expression
	}

	// Unary is Negate, Not, Length or BitNot applied to Operand.
	Unary struct {
		Span
		Operator Operator
		Operand  Expression
	}

	// Binary is Left Operator Right, And and Or included. Concat and Power group to the right.
	Binary struct {
		Span
		Operator Operator
		// At is where the operator stands.
		At          Position
		Left, Right Expression
	}

	// Table is a table constructor.
	Table struct {
		Span
		Fields []Field
	}

	// Function is a function's parameters and body.
	Function struct {
		Span
		// Name is the name in a function statement, such as "a.b:c", and otherwise empty.
		Name string
		// Parameters starts with the implicit self if IsMethod.
		Parameters []*Local
		IsMethod   bool
		IsVararg   bool
		// UsesVararg is true if the body mentions "...".
		UsesVararg bool
		Body       *Block
		// Parent is the enclosing function, or nil for a chunk's Main.
		Parent *Function
		// Upvalues are the locals of enclosing functions that it, or a function inside it, uses, in order of first use.
		Upvalues []*Local
	}
)

// GlobalName returns the name of the global that an expression is, or "".
func GlobalName(expression Expression) string {
	if name, isName := expression.(*Name); isName && name.Local == nil {
		return name.Name
	}
	return ""
}

// Field is an entry of a [Table]. Key is nil for a positional entry, and a *String for name = value.
type Field struct {
	Key, Value Expression
}

func (*Nil) expression()      {}
func (*Boolean) expression()  {}
func (*Number) expression()   {}
func (*String) expression()   {}
func (*Vararg) expression()   {}
func (*Name) expression()     {}
func (*Index) expression()    {}
func (*Call) expression()     {}
func (*Paren) expression()    {}
func (*Unary) expression()    {}
func (*Binary) expression()   {}
func (*Table) expression()    {}
func (*Function) expression() {}

// Operator is a unary or binary operator.
type Operator uint8

// The binary operators, then the unary ones.
const (
	Add Operator = iota + 1
	Subtract
	Multiply
	Divide
	FloorDivide
	Modulo
	Power
	Concat
	BitAnd
	BitOr
	BitXor
	ShiftLeft
	ShiftRight
	Equal
	NotEqual
	Less
	LessEqual
	Greater
	GreaterEqual
	And
	Or
	Negate
	Not
	Length
	BitNot
)

// String is the operator as it is written.
func (operator Operator) String() string {
	return [...]string{
		"", "+", "-", "*", "/", "//", "%", "^", "..", "&", "|", "~", "<<", ">>",
		"==", "~=", "<", "<=", ">", ">=", "and", "or", "-", "not", "#", "~",
	}[operator]
}
