package protocol

// Action is a named control.
type Action struct {
	Name string
}
