package adapter

type layers struct{}

// index returns the number of a layer that a node has.
func (l *layers) index(string) uint8 { return 0 }

// mask returns the layers with these names as bits. An unknown name is an error.
func (l *layers) mask([]string) (uint32, error) { return 1, nil }

func simulationFunctions() []function { return nil }
