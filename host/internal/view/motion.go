package view

import "github.com/bulkhead-engine/bulkhead/sdk/geom"

// Rigging is how a geometry's vertices follow a [Stance].
type Rigging struct {
	// Bindings has one for each vertex.
	Bindings []Binding
	// Shifts has one for each vertex of each morph target in turn. FirstWeight is the first target's place among the pose's weights.
	Shifts      []Shift
	FirstWeight int
}

// Binding is how much a vertex follows each of four bones, laid out as the shaders read it. The weights sum to 1.
type Binding struct {
	Bones   [4]uint16
	Weights [4]float32
}

// Shift is what a morph target adds to a vertex's position and to its normal. The fourth numbers are unused.
type Shift [2][4]float32

// Stance places the vertices of a model whose every geometry has [Rigging].
type Stance struct {
	// Rest is the model as it is without a pose.
	Rest *Model
	// Reach is a distance from the model's origin that no vertex is past.
	Reach float64
	// Strike works the pose out. It is called only if the model or its shadow may be seen. Each bone
	// is the three rows of a matrix, and each weight is the first number of four.
	Strike func() (bones, weights [][4]float32)
}

// Swarm is the particles of one emitter, which are one draw call.
type Swarm struct {
	// Centre and Radius give a ball that holds all of it.
	Centre  geom.Vec3
	Radius  float64
	Sprites []Sprite
	// Texture without an image is a soft dot.
	Texture       Texture
	Brightness    float32
	Additive, Lit bool
	Layer         uint8
}

// Sprite is a square that faces the camera, laid out as the shaders read it.
type Sprite struct {
	// Position is from its swarm's centre, along the world's axes.
	Position [3]float32
	Size     float32
	// Color is sRGB and opacity.
	Color [4]float32
	// Angle turns it anticlockwise, in radians.
	Angle float32
}
