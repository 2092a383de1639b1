package protocol

import "math/bits"

// Unbind rewrites the keys of a player who has rebound actions as those of the project's own bindings, which control scripts read on every side.
func (c *Controls) Unbind(bound, own []Action) {
	given := *c
	var added Controls
	for index := range min(len(bound), len(own)) {
		from, to := bound[index].keySets(), own[index].keySets()
		for part := range from {
			if from[part] != to[part] {
				c.release(&to[part])
				added.press(&to[part], (&Action{Keys: from[part]}).Button(&given))
			}
		}
	}
	for word := range added.Held {
		c.Held[word] |= added.Held[word]
		c.Pressed[word] |= added.Pressed[word]
		c.Released[word] |= added.Released[word]
	}
}

func (a *Action) keySets() [5]Keys {
	return [...]Keys{a.Keys, a.Negative, a.Positive, a.Back, a.Forward}
}

func (c *Controls) release(keys *Keys) {
	for word, set := range keys {
		c.Held[word], c.Pressed[word], c.Released[word] = c.Held[word]&^set, c.Pressed[word]&^set, c.Released[word]&^set
	}
}

// press gives the first of some keys a state.
func (c *Controls) press(keys *Keys, state ButtonState) {
	for word, set := range keys {
		if set != 0 {
			first := Key(64*word + bits.TrailingZeros64(set))
			c.Held.Set(first, state.Held)
			c.Pressed.Set(first, state.Pressed)
			c.Released.Set(first, state.Released)
			return
		}
	}
}
