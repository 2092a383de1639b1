package water

import (
	"math"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// A plane keeps the points whose distance along its normal is at most its level.
type plane struct {
	normal geom.Vec3
	level  float64
}

func (p plane) height(point geom.Vec3) float64 {
	return p.normal.Dot(point) - p.level
}

// An immersion is a volume, and its first moment: the volume times its centre.
type immersion struct {
	volume float64
	moment geom.Vec3
}

func (i immersion) less(other immersion) immersion {
	return immersion{i.volume - other.volume, i.moment.Sub(other.moment)}
}

// A form is a solid in its own space.
type form struct {
	round     bool
	half      geom.Vec3
	triangles []sdk.Triangle // of a hull
	whole     immersion
	reach     float64
	// shadow is its area as seen along each of its axes.
	shadow geom.Vec3
}

func formOf(solid *sdk.Solid, triangles []sdk.Triangle) form {
	half := solid.HalfExtents
	made := form{half: half, reach: half.Length()}
	switch solid.Kind {
	case sdk.SolidSphere, sdk.SolidCapsule:
		disc, length := math.Pi*half.X*half.X, 2*(half.Y-half.X)
		side := disc + 2*half.X*length
		made.round, made.reach, made.shadow = true, half.Y, geom.V(side, disc, side)
		made.whole.volume = disc * (length + half.X*4/3)
	case sdk.SolidHull:
		made.triangles = triangles[solid.Triangles.From:solid.Triangles.To]
		made.whole = enclosed(made.triangles)
		for _, face := range made.triangles {
			made.shadow = made.shadow.Add(face[1].Sub(face[0]).Cross(face[2].Sub(face[0])).Abs().Scale(0.25))
		}
	default:
		made.whole.volume = 8 * half.X * half.Y * half.Z
		made.shadow = geom.V(half.Y*half.Z, half.X*half.Z, half.X*half.Y).Scale(4)
	}
	return made
}

// extent returns a distance along a unit vector that the form does not pass.
func (f *form) extent(direction geom.Vec3) float64 {
	if f.round {
		return f.half.X + (f.half.Y-f.half.X)*math.Abs(direction.Y)
	}
	return direction.Abs().Dot(f.half)
}

// A cutter finds what planes keep of a form. It holds only scratch memory.
type cutter struct {
	cutting     []plane
	faces, kept []sdk.Triangle
}

// immerse returns what all the planes keep. It is exact, but for a round form that
// several of them cut, where a polyhedron of the same volume stands in.
func (c *cutter) immerse(f *form, planes []plane) immersion {
	c.cutting = c.cutting[:0]
	for _, each := range planes {
		if extent := f.extent(each.normal); each.level <= -extent {
			return immersion{}
		} else if each.level < extent {
			c.cutting = append(c.cutting, each)
		}
	}
	switch {
	case len(c.cutting) == 0:
		return f.whole
	case f.round && len(c.cutting) == 1:
		return immerseRound(f.half.X, f.half.Y-f.half.X, c.cutting[0])
	}
	c.faces = f.appendFaces(c.faces[:0])
	share := 1.0
	if f.round {
		share = f.whole.volume / enclosed(c.faces).volume
	}
	for _, each := range c.cutting {
		c.faces, c.kept = clip(c.kept[:0], c.faces, each), c.faces
	}
	kept := enclosed(c.faces)
	return immersion{kept.volume * share, kept.moment.Scale(share)}
}

func (f *form) appendFaces(faces []sdk.Triangle) []sdk.Triangle {
	switch {
	case f.triangles != nil:
		return append(faces, f.triangles...)
	case f.round:
		for _, face := range unitBall {
			for index, corner := range face {
				face[index] = corner.Scale(f.half.X).Add(geom.Vec3{Y: math.Copysign(f.half.Y-f.half.X, corner.Y)})
			}
			faces = append(faces, face)
		}
	default:
		for _, face := range unitBox {
			faces = append(faces, sdk.Triangle{face[0].Mul(f.half), face[1].Mul(f.half), face[2].Mul(f.half)})
		}
	}
	return faces
}

// clip appends what a plane keeps of a closed surface, and closes it again with a fan.
func clip(kept, faces []sdk.Triangle, by plane) []sdk.Triangle {
	var hub geom.Vec3
	hasHub := false
	for index := range faces {
		face := &faces[index]
		heights := [3]float64{by.height(face[0]), by.height(face[1]), by.height(face[2])}
		if max(heights[0], heights[1], heights[2]) < 0 {
			kept = append(kept, *face)
			continue
		}
		// Turn it so that the corner which is alone on its side comes first.
		lone := 0
		if under := heights[0] < 0; under == (heights[1] < 0) {
			if lone = 2; under == (heights[2] < 0) {
				continue
			}
		} else if under == (heights[2] < 0) {
			lone = 1
		}
		next, last := (lone+1)%3, (lone+2)%3
		first := face[lone].Lerp(face[next], heights[lone]/(heights[lone]-heights[next]))
		second := face[lone].Lerp(face[last], heights[lone]/(heights[lone]-heights[last]))
		if !hasHub {
			hub, hasHub = first, true
		}
		if heights[lone] < 0 {
			kept = append(kept, sdk.Triangle{face[lone], first, second}, sdk.Triangle{hub, second, first})
		} else {
			kept = append(kept, sdk.Triangle{first, face[next], face[last]}, sdk.Triangle{first, face[last], second}, sdk.Triangle{hub, first, second})
		}
	}
	return kept
}

// enclosed sums the signed tetrahedra between one corner and each face.
func enclosed(faces []sdk.Triangle) immersion {
	if len(faces) == 0 {
		return immersion{}
	}
	var sum immersion
	apex := faces[0][0]
	for index := range faces {
		face := &faces[index]
		a, b, c := face[0].Sub(apex), face[1].Sub(apex), face[2].Sub(apex)
		volume := a.Dot(b.Cross(c))
		sum.volume += volume
		sum.moment = sum.moment.Add(a.Add(b).Add(c).Scale(volume))
	}
	return immersion{sum.volume / 6, sum.moment.Scale(1.0 / 24).Add(apex.Scale(sum.volume / 6))}
}

var unitBox, unitBall = boxFaces(), ballFaces()

func boxFaces() (faces []sdk.Triangle) {
	axes := [3]geom.Vec3{{X: 1}, {Y: 1}, {Z: 1}}
	for index, axis := range axes {
		for _, sign := range [2]float64{1, -1} {
			out, u, v := axis.Scale(sign), axes[(index+1)%3].Scale(sign), axes[(index+2)%3]
			a, b, c, d := out.Sub(u).Sub(v), out.Add(u).Sub(v), out.Add(u).Add(v), out.Sub(u).Add(v)
			faces = append(faces, sdk.Triangle{a, b, c}, sdk.Triangle{a, c, d})
		}
	}
	return faces
}

// ballFaces has its equator twice, a hair to either side, so that it can be drawn out into a capsule.
func ballFaces() (faces []sdk.Triangle) {
	const sides, hair = 16, 1e-9
	latitudes := []float64{-4, -3, -2, -1, -hair, hair, 1, 2, 3, 4}
	corner := func(ring, side int) geom.Vec3 {
		height, radius := geom.Sincos(latitudes[ring] * math.Pi / 8)
		sin, cos := geom.Sincos(2 * math.Pi * float64(side%sides) / sides)
		return geom.V(radius*sin, height, radius*cos)
	}
	for ring := range len(latitudes) - 1 {
		for side := range sides {
			a, b, c, d := corner(ring, side), corner(ring, side+1), corner(ring+1, side+1), corner(ring+1, side)
			faces = append(faces, sdk.Triangle{a, b, c}, sdk.Triangle{a, c, d})
		}
	}
	return faces
}
