package model

import (
	"fmt"

	"github.com/qmuntal/gltf"
)

// readNodes builds the tree, and gives their meshes to the nodes that are in the scene.
func (d *decoder) readNodes(into *Model) error {
	order, err := d.linkNodes(into)
	if err != nil {
		return err
	}
	shown, err := d.sceneRoots(into.Nodes)
	if err != nil {
		return err
	}
	for _, index := range order {
		node := &into.Nodes[index]
		node.Placed = node.Local
		if node.Parent >= 0 {
			node.Placed = into.Nodes[node.Parent].Placed.Compose(node.Local)
			shown[index] = shown[index] || shown[node.Parent]
		}
	}
	for index, entry := range d.document.Nodes {
		if shown[index] && entry.Mesh != nil {
			if err := d.dress(&into.Nodes[index], entry, into); err != nil {
				return fmt.Errorf("node %d: %w", index, err)
			}
		}
	}
	into.Rig.Order = order
	return d.weighNodes(into.Nodes)
}

// linkNodes gives each node its parent, and returns them all with parents first.
func (d *decoder) linkNodes(into *Model) (order []int, err error) {
	entries := d.document.Nodes
	nodes := make([]Node, len(entries))
	for index := range entries {
		entry, err := pick("node", entries, index)
		if err != nil {
			return nil, err
		}
		nodes[index] = Node{Name: entry.Name, Parent: -1, Local: localMatrix(entry)}
	}
	for index, entry := range entries {
		for _, child := range entry.Children {
			if _, err := pick("node", entries, child); err != nil {
				return nil, fmt.Errorf("the children of node %d: %w", index, err)
			}
			if nodes[child].Parent >= 0 {
				return nil, fmt.Errorf("node %d is a child of both node %d and node %d, and can have one parent", child, nodes[child].Parent, index)
			}
			nodes[child].Parent = index
		}
	}
	for index := range nodes {
		if nodes[index].Parent < 0 {
			order = append(order, index)
		}
	}
	for next := 0; next < len(order); next++ {
		order = append(order, entries[order[next]].Children...)
	}
	if len(order) < len(nodes) {
		return nil, fmt.Errorf("%d of its nodes are in or below a loop of children; they must form a tree", len(nodes)-len(order))
	}
	into.Nodes = nodes
	return order, nil
}

// sceneRoots marks the nodes that the default scene lists, or else the first. With no scene it marks all.
func (d *decoder) sceneRoots(nodes []Node) ([]bool, error) {
	shown := make([]bool, len(nodes))
	if len(d.document.Scenes) == 0 {
		for index := range shown {
			shown[index] = true
		}
		return shown, nil
	}
	chosen := 0
	if d.document.Scene != nil {
		chosen = *d.document.Scene
	}
	scene, err := pick("scene", d.document.Scenes, chosen)
	if err != nil {
		return nil, err
	}
	for _, root := range scene.Nodes {
		if _, err := pick("node", d.document.Nodes, root); err != nil {
			return nil, fmt.Errorf("scene %d: %w", chosen, err)
		}
		shown[root] = true
	}
	return shown, nil
}

// dress gives a node its mesh and skin.
func (d *decoder) dress(node *Node, entry *gltf.Node, owner *Model) (err error) {
	node.Mesh, err = fetch(&d.meshes, "mesh", d.document.Meshes, *entry.Mesh, func(source *gltf.Mesh) (_ *Mesh, err error) {
		mesh := &owner.Meshes[*entry.Mesh]
		*mesh, err = d.readMesh(source)
		return mesh, err
	})
	if err == nil && entry.Skin != nil {
		node.Skin, err = fetch(&d.skins, "skin", d.document.Skins, *entry.Skin, d.readSkin)
	}
	return err
}
