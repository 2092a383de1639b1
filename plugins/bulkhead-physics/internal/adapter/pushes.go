package adapter

type pushes struct{}

func pushFunctions() []function { return nil }

func (p *Plugin) applyPushes() {}
