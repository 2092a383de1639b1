package scripts

// ledger is the nodes that a group has made.
type ledger struct{}

// retract removes what the instances of a script made in their top-level code
// and start. Script 0 stands for all the group's scripts.
func (g *group) retract(_ uint32) {}
