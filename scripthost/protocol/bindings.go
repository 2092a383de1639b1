package protocol

// EventRebound carries, in Data, the JSON of every [Action] after one has been rebound.
const EventRebound EventKind = 200

// Names lists the keys in the set, in the order of [KeyNames].
func (k *Keys) Names() []string {
	var names []string
	for key, name := range keyNames {
		if k.Has(Key(key)) {
			names = append(names, name)
		}
	}
	return names
}
