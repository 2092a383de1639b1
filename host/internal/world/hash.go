package world

import (
	"crypto/sha256"
	"encoding/hex"

	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// Hash digests the tree with each node's record, flags, pose and motion. Which
// rows the nodes happen to occupy does not count.
func (w *World) Hash() string {
	digest := sha256.New()
	digest.Write(w.hashed(0))
	for node := range w.Subtree(Node{}) {
		digest.Write(w.hashed(node.Index))
	}
	return hex.EncodeToString(digest.Sum(nil)[:8])
}

func (w *World) hashed(index uint32) []byte {
	encoder := &w.encoder
	encoder.Reset()
	if index == 0 {
		wire.PutPlain(encoder, &w.table.Gravity)
		return encoder.Bytes()
	}
	encoder.Uint(uint64(w.depth(index)))
	encoder.Uint(uint64(w.table.Identity[index].Flags & (table.FlagEnabled | table.FlagVisible | table.FlagPersistent)))
	w.rows[index].record.Encode(encoder)
	wire.PutPlain(encoder, &w.table.Local[index])
	if w.has(index, table.FlagBody) {
		wire.PutPlain(encoder, &w.table.Motion[index])
	}
	return encoder.Bytes()
}
