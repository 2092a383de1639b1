package main

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/bulkhead-engine/bulkhead/sdk"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/item"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

const (
	plotSide  = 16
	plotProps = 6
)

// meadow publishes a square of rolling ground with props on it, one plot for each View.
type meadow struct {
	base
	published int
}

func (*meadow) Declare() decl.Manifest {
	return decl.Manifest{Name: "meadow", Components: []decl.Component{{Name: "Meadow", Fields: []decl.Field{
		{Name: "plots", Type: decl.Number()},
		{Name: "texture", Type: decl.Path(), Optional: true},
		{Name: "near", Type: decl.Path()},
		{Name: "endless", Type: decl.Bool(), Default: value.Bool(false)},
	}}}}
}

func (m *meadow) View(step *sdk.ViewStep) {
	fields, _ := m.engine.World().Component(m.nodes[0], "Meadow")
	plots := int(fields.Get("plots").Number())
	if m.published < plots*plots {
		origin := geom.V(float64(m.published%plots-plots/2), 0, float64(m.published/plots-plots/2)).Scale(plotSide)
		textured := item.Material{Color: item.Point{1, 1, 1}, Texture: fields.Get("texture").Text(), Tile: 4}
		err := errors.Join(
			m.engine.Publish("soils", &item.Palette{Bare: item.Material{Color: item.Point{0.4, 0.6, 0.25}}, Slots: []item.Material{textured}}),
			m.engine.Publish(fmt.Sprint("ground ", m.published), m.surface(origin)),
			m.engine.Publish(fmt.Sprint("props ", m.published), m.props(origin, fields.Get("near").Text())))
		if err != nil {
			panic(err)
		}
		m.published++
	}
	if m.published < plots*plots || fields.Get("endless").Bool() {
		step.Unfinished()
	}
}

func meadowHeight(at geom.Vec3) float64 {
	return 4 * math.Sin(at.X/7) * math.Cos(at.Z/9)
}

func (m *meadow) surface(origin geom.Vec3) *item.Surface {
	const row = plotSide + 1
	surface := &item.Surface{Node: m.nodes[0], Origin: origin, Palette: "soils"}
	for index := range uint32(row * row) {
		place := geom.V(float64(index%row), 0, float64(index/row))
		rise := func(x, z float64) float64 { return meadowHeight(origin.Add(place).Add(geom.V(x, 0, z))) }
		normal := geom.V(rise(-0.5, 0)-rise(0.5, 0), 1, rise(0, -0.5)-rise(0, 0.5)).Normalized().Scale(127)
		place.Y = rise(0, 0)
		vertex := item.Vertex{Position: item.PointOf(place), Normal: [3]int8{int8(normal.X), int8(normal.Y), int8(normal.Z)}}
		if place.Y > 1.5 {
			vertex.Slot = 1
		}
		if place.Y < -3 {
			vertex.Paint = [4]uint8{40, 90, 200, 255}
		}
		surface.Vertices = append(surface.Vertices, vertex)
		if index%row < plotSide && index/row < plotSide {
			surface.Indices = append(surface.Indices, index, index+row, index+1, index+1, index+row, index+row+1)
		}
	}
	return surface
}

func (m *meadow) props(origin geom.Vec3, near string) *item.Props {
	random := rand.New(rand.NewPCG(1, uint64(m.published)))
	levels := []item.Level{{Model: near, Distance: 40}, {Model: "sphere", Distance: 90}}
	props := &item.Props{Node: m.nodes[0], Origin: origin, Levels: levels, Fade: 10}
	for range plotProps {
		place := geom.V(random.Float64(), 0, random.Float64()).Scale(plotSide)
		place.Y = meadowHeight(origin.Add(place))
		sin, cos := math.Sincos(random.Float64() * math.Pi)
		turn := [4]float32{0, float32(sin), 0, float32(cos)}
		props.Copies = append(props.Copies, item.Prop{Position: item.PointOf(place), Scale: 2, Rotation: turn, Tint: item.Point{1, random.Float32(), 0.5}})
	}
	return props
}
