package adapter

type assemblies struct{}

func assemblyFunctions() []function { return nil }

func (p *Plugin) settleAssemblies() {}
