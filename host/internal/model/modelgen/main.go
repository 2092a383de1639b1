//go:build generate

// Modelgen writes the models and textures of the example projects, into the folder that holds those.
package main

import (
	"errors"
	"log"
	"os"
	"path/filepath"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// mesh is vertex-coloured triangles. Without normals it is shaded flat.
type mesh struct {
	positions, normals []geom.Vec3
	// colors are linear.
	colors  []geom.Vec3
	indices []uint16
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: modelgen FOLDER")
	}
	projects := map[string]map[string]mesh{
		"lanterns":   gardenModels(),
		"playground": {"hills": hills(), "rock": rock()},
		"solar":      {"pine": pine(9, 4), "pine_far": pine(5, 2), "oak": oak(7, 4), "oak_far": oak(5, 1), "rock": rock()},
		"island":     {"pine": pine(9, 4), "pine_far": pine(5, 2), "oak": oak(7, 4), "oak_far": oak(5, 1), "tuft": tuft(), "rock": rock(), "boat": boat()},
	}
	for project, models := range projects {
		folder := filepath.Join(os.Args[1], project, "models")
		for name, model := range models {
			if err := errors.Join(os.MkdirAll(folder, 0o755), model.save(folder, name)); err != nil {
				log.Fatal(err)
			}
		}
	}
	cast := filepath.Join(os.Args[1], "lanterns", "models")
	if err := errors.Join(keeper().save(cast, "keeper"), shade().save(cast, "shade")); err != nil {
		log.Fatal(err)
	}
	if err := saveSounds(filepath.Join(os.Args[1], "island", "sounds"), map[string][]float64{"waves": waves(), "dig": dig(), "fell": fell()}); err != nil {
		log.Fatal(err)
	}
	if err := saveSounds(filepath.Join(os.Args[1], "lanterns", "sounds"), gardenSounds()); err != nil {
		log.Fatal(err)
	}
	if err := saveArena(filepath.Join(os.Args[1], "arena")); err != nil {
		log.Fatal(err)
	}
	if err := savePlanks(filepath.Join(os.Args[1], "island", "textures")); err != nil {
		log.Fatal(err)
	}
	for _, project := range []string{"island", "solar"} {
		if err := saveTextures(filepath.Join(os.Args[1], project, "textures")); err != nil {
			log.Fatal(err)
		}
	}
}

func (m mesh) save(folder, name string) error {
	return gltf.SaveBinary(m.document(name), filepath.Join(folder, name+".glb"))
}

func (m mesh) document(name string) *gltf.Document {
	document := gltf.NewDocument()
	colors := make([][4]uint16, len(m.colors))
	for index, color := range m.colors {
		color = color.Scale(0xffff)
		colors[index] = [4]uint16{uint16(color.X), uint16(color.Y), uint16(color.Z), 0xffff}
	}
	attributes := gltf.PrimitiveAttributes{gltf.POSITION: modeler.WritePosition(document, narrow(m.positions))}
	attributes[gltf.COLOR_0] = modeler.WriteColor(document, colors)
	if m.normals != nil {
		attributes[gltf.NORMAL] = modeler.WriteNormal(document, narrow(m.normals))
	}
	primitive := &gltf.Primitive{Attributes: attributes, Indices: new(modeler.WriteIndices(document, m.indices)), Material: new(0)}
	document.Materials = []*gltf.Material{{PBRMetallicRoughness: &gltf.PBRMetallicRoughness{MetallicFactor: new(0.0)}}}
	document.Meshes = []*gltf.Mesh{{Name: name, Primitives: []*gltf.Primitive{primitive}}}
	document.Nodes = []*gltf.Node{{Name: name, Mesh: new(0)}}
	document.Scenes[0].Nodes = []int{0}
	return document
}

func narrow(vectors []geom.Vec3) [][3]float32 {
	narrowed := make([][3]float32, len(vectors))
	for index, vector := range vectors {
		narrowed[index] = [3]float32{float32(vector.X), float32(vector.Y), float32(vector.Z)}
	}
	return narrowed
}

func smoothstep(from, to, value float64) float64 {
	share := min(max((value-from)/(to-from), 0), 1)
	return share * share * (3 - 2*share)
}
