package adapter

func simulationFunctions() []function { return nil }
