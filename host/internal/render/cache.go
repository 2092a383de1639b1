//go:build cgo

package render

import "weak"

// cache holds what has been uploaded for each source, for as long as anything else points to that source.
type cache[Source, Uploaded any] struct {
	held   map[weak.Pointer[Source]]Uploaded
	upload func(*Source) Uploaded
	free   func(Uploaded)
}

func newCache[Source, Uploaded any](upload func(*Source) Uploaded, free func(Uploaded)) *cache[Source, Uploaded] {
	return &cache[Source, Uploaded]{held: map[weak.Pointer[Source]]Uploaded{}, upload: upload, free: free}
}

func (c *cache[Source, Uploaded]) get(source *Source) Uploaded {
	key := weak.Make(source)
	uploaded, found := c.held[key]
	if !found {
		uploaded = c.upload(source)
		c.held[key] = uploaded
	}
	return uploaded
}

func (c *cache[Source, Uploaded]) has(source *Source) bool {
	_, found := c.held[weak.Make(source)]
	return found
}

// sweep frees what belongs to sources that have been collected.
func (c *cache[Source, Uploaded]) sweep() {
	for key, uploaded := range c.held {
		if key.Value() == nil {
			c.free(uploaded)
			delete(c.held, key)
		}
	}
}
