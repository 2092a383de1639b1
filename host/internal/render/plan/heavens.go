package plan

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

const (
	// brightestSun caps a star's irradiance, which has no bound close to it.
	brightestSun = 16
	// HaloRadii is how far a star's halo reaches, in radii of its disc.
	HaloRadii = 7
	// leastStarPixels is the radius of the smallest disc, so that a distant star stays in sight.
	leastStarPixels = 2
)

// Heavens is what the celestial bodies make of a frame's light and sky.
type Heavens struct {
	// Light is the frame's, with the brightest star for its sun.
	Light view.Light
	// Home is the body that the camera is nearest, counted in its radii, and Sun the brightest star. Either may be nil.
	Home, Sun *view.Body
	// Centre is Home's, relative to the camera.
	Centre geom.Vec3
	// Upright turns +Y to the local up, and Dip is the sine of the horizon's angle below the level.
	Upright geom.Quat
	Dip     float64
	// Height is the camera's, as a share of Home's atmosphere, and Air how much of the sky that atmosphere fills.
	Height, Air float64
	// Orbs is the stars and atmospheres in sight, from far to near.
	Orbs []Orb
}

// Orb is a star's disc, or an atmosphere that is seen from above.
type Orb struct {
	*view.Body
	Star bool
	// Centre is relative to the camera.
	Centre, TowardSun geom.Vec3
	// Size is the angular radius of a star's disc, and Strength how much of an atmosphere is drawn.
	Size, Strength float64
	// Pixels holds all of it, from the bottom left.
	Pixels image.Rectangle
}

// Smoothstep eases from 0 to 1 as a value passes between two others.
func Smoothstep(from, to, value float64) float64 {
	share := min(max((value-from)/(to-from), 0), 1)
	return share * share * (3 - 2*share)
}

func outerRadius(body *view.Body) float64 {
	return body.Radius + body.AtmosphereHeight
}

// survey finds the home and the sun, and returns the depth that holds every body.
func (h *Heavens) survey(frame *view.Frame) (far float64) {
	clear(h.Orbs)
	*h = Heavens{Light: frame.Light, Upright: geom.NoRotation(), Height: 1, Orbs: h.Orbs[:0]}
	eye := frame.Camera.Position
	nearest, brightest := math.Inf(1), 0.0
	for index := range frame.Bodies {
		body := &frame.Bodies[index]
		distance := body.Position.Distance(eye)
		far = max(far, distance+2*outerRadius(body))
		if irradiance := body.Luminosity * 1e6 / max(distance*distance, 1e-6); irradiance > brightest {
			h.Sun, brightest = body, irradiance
		}
		if body.Luminosity == 0 && body.Radius > 0 && distance/outerRadius(body) < nearest {
			h.Home, nearest = body, distance/outerRadius(body)
		}
	}
	if h.Home != nil {
		belonging := 1 - Smoothstep(1.5, 3, nearest)
		h.standOn(eye, belonging)
		// Seen from the body's centre, the sun holds still as the camera walks, and so do shadows.
		eye = eye.Lerp(h.Home.Position, belonging)
	}
	if h.Sun != nil {
		h.Light.Direction = h.Sun.Position.Sub(eye)
		h.Light.Intensity = min(brightest, brightestSun)
	}
	return far
}

func (h *Heavens) standOn(eye geom.Vec3, belonging float64) {
	home := h.Home
	h.Centre = home.Position.Sub(eye)
	distance := h.Centre.Length()
	if distance == 0 {
		return
	}
	h.Upright = h.Upright.Lerp(geom.Between(geom.Vec3{Y: 1}, h.Centre.Scale(-1/distance)), belonging)
	level := min(home.Radius/distance, 1)
	h.Dip = belonging * math.Sqrt(1-level*level)
	if home.AtmosphereHeight > 0 {
		h.Height = (distance - home.Radius) / home.AtmosphereHeight
		left := 1 - Smoothstep(0.15, 1, h.Height)
		h.Air = min(home.AtmosphereDensity*left*left, left)
	}
}

// swallows reports whether a mesh stands in for the sun, whose disc replaces it. It would shade the whole scene.
func (h *Heavens) swallows(instance *view.Instance) bool {
	return h.Sun != nil && instance.Transform.Position.Distance(h.Sun.Position) < h.Sun.Radius/2
}

func (p *Plan) placeOrbs(frame *view.Frame, size image.Point) {
	heavens := &p.Heavens
	for index := range frame.Bodies {
		body := &frame.Bodies[index]
		orb := Orb{Body: body, Star: body.Luminosity > 0, Centre: body.Position.Sub(p.eye), TowardSun: p.Shadows.TowardSun}
		radius := outerRadius(body)
		switch distance := orb.Centre.Length(); {
		case distance == 0:
		case orb.Star && !eclipsed(frame, body):
			orb.Size = max(math.Asin(min(body.Radius/distance, 1)), leastStarPixels*p.Lens.PixelAngle)
			orb.Strength = 1
			radius = distance * orb.Size * HaloRadii
		case !orb.Star && body.AtmosphereHeight > 0 && body.Radius > 0:
			// Low down, the sky stands for the atmosphere.
			orb.Strength = Smoothstep(0.2, 0.8, (distance-body.Radius)/body.AtmosphereHeight)
			if heavens.Sun != nil {
				orb.TowardSun = heavens.Sun.Position.Sub(body.Position).Normalized()
			}
		}
		if bounds := (ball{orb.Centre, radius}); orb.Strength > 0 && p.sight.touches(bounds) {
			orb.Pixels = p.Lens.cover(bounds, size)
			heavens.Orbs = append(heavens.Orbs, orb)
		}
	}
	slices.SortStableFunc(heavens.Orbs, func(a, b Orb) int { return cmp.Compare(b.Centre.LengthSquared(), a.Centre.LengthSquared()) })
}

// eclipsed reports whether an occluder hides the whole of a star from the camera.
func eclipsed(frame *view.Frame, star *view.Body) bool {
	toStar := star.Position.Sub(frame.Camera.Position)
	for index := range frame.Bodies {
		body := &frame.Bodies[index]
		toBody := body.Position.Sub(frame.Camera.Position)
		if distance := toBody.Length(); distance > body.OccluderRadius && distance < toStar.Length() {
			apart := math.Atan2(toBody.Cross(toStar).Length(), toBody.Dot(toStar))
			if apart+star.Radius/toStar.Length() < math.Asin(body.OccluderRadius/distance) {
				return true
			}
		}
	}
	return false
}

// cover returns pixels that hold a ball.
func (l Lens) cover(bounds ball, size image.Point) image.Rectangle {
	depth := bounds.centre.Dot(l.Forward)
	if depth <= bounds.radius {
		return image.Rectangle{Max: size}
	}
	span := func(axis geom.Vec3, slope float64, pixels int) (low, high int) {
		across := bounds.centre.Dot(axis)
		middle, half := math.Atan2(across, depth), math.Asin(bounds.radius/math.Hypot(across, depth))
		pixel := func(angle float64) int { return int(min(max(math.Tan(angle)/slope+1, 0), 2) / 2 * float64(pixels)) }
		return pixel(middle - half), pixel(middle+half) + 1
	}
	left, right := span(l.Right, l.SlopeX, size.X)
	bottom, top := span(l.Up, l.SlopeY, size.Y)
	return image.Rect(left, bottom, right, top)
}

// anchor returns the camera's place on whatever it rides, where shadow maps keep their grid.
func (p *Plan) anchor(frame *view.Frame) geom.Vec3 {
	switch {
	case p.Heavens.Home != nil && p.Heavens.Centre.Length() < 3*outerRadius(p.Heavens.Home):
		return p.Heavens.Centre.Neg()
	case len(frame.Grounds) > 0:
		return p.eye.Sub(frame.Grounds[0].Position)
	}
	return p.eye
}
