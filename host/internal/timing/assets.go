package timing

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"time"
)

// bucketOf names the bucket for the work that a file needs once.
func bucketOf(file string) string {
	if extension := strings.ToLower(path.Ext(file)); extension == ".glb" || extension == ".gltf" {
		return "models"
	}
	return "assets"
}

// AssetCost is the time that one file took in a frame.
type AssetCost struct {
	Path string  `json:"path"`
	Part string  `json:"part"`
	Ms   float64 `json:"ms"`
}

// assetCosts is those of the latest frame that had any.
type assetCosts struct {
	costs []AssetCost
	frame int
}

// ChargeAsset moves time that has just been spent on a file from the current bucket to `models` or `assets`.
func (m *Meter) ChargeAsset(file, part string, spent time.Duration) {
	if m.began.IsZero() {
		return
	}
	bucket := m.Named(bucketOf(file))
	m.totals[m.current] -= spent
	m.totals[bucket] += spent
	m.chargeIn(bucket, part, spent)
	if m.assets.frame != m.frames.count {
		m.assets = assetCosts{m.assets.costs[:0], m.frames.count}
	}
	// A file's work comes together, so only the latest few can be the same. A scene may bring thousands.
	const recent = 4
	latest := m.assets.costs[max(len(m.assets.costs)-recent, 0):]
	if place := slices.IndexFunc(latest, func(cost AssetCost) bool { return cost.Path == file && cost.Part == part }); place >= 0 {
		latest[place].Ms += Milliseconds(spent)
		return
	}
	m.assets.costs = append(m.assets.costs, AssetCost{file, part, Milliseconds(spent)})
}

// LastAssets returns the files that the last finished frame spent time on, costliest first.
func (m *Meter) LastAssets() []AssetCost {
	if m.assets.frame != m.frames.count-1 {
		return nil
	}
	return slices.SortedStableFunc(slices.Values(m.assets.costs), func(a, b AssetCost) int { return cmp.Compare(b.Ms, a.Ms) })
}
