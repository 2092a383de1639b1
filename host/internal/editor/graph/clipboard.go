package graph

import (
	"fmt"
	"maps"
	"slices"
)

// Copy returns some nodes and the links among them, as the text of a graph.
func (d *Draft) Copy(ids []int) []byte {
	part := d.graph.clone()
	part.Nodes = slices.DeleteFunc(part.Nodes, func(node Node) bool { return !slices.Contains(ids, node.ID) })
	part.dropMisfits()
	return part.Bytes()
}

// Paste adds what [Draft.Copy] gave, with its top left corner at a place, and returns the new ids.
func (d *Draft) Paste(text []byte, at [2]int) ([]int, error) {
	part, err := Parse(text)
	if err != nil {
		return nil, fmt.Errorf("the clipboard does not hold nodes: %w", err)
	}
	corner := part.Corner()
	return d.merge(part, [2]int{at[0] - corner[0], at[1] - corner[1]})
}

// Duplicate copies nodes a little way off, and returns the new ids.
func (d *Draft) Duplicate(ids []int) ([]int, error) {
	part, err := Parse(d.Copy(ids))
	if err != nil {
		return nil, err
	}
	return d.merge(part, [2]int{32, 32})
}

// Corner returns the top left of all the nodes.
func (g *Graph) Corner() (corner [2]int) {
	for index, node := range g.Nodes {
		if index == 0 {
			corner = node.At
		}
		corner = [2]int{min(corner[0], node.At[0]), min(corner[1], node.At[1])}
	}
	return corner
}

func (d *Draft) merge(part *Graph, offset [2]int) ([]int, error) {
	renamed := map[int]int{}
	err := d.edit("", func(g *Graph) error {
		for _, node := range part.Nodes {
			node.At = [2]int{node.At[0] + offset[0], node.At[1] + offset[1]}
			renamed[node.ID] = g.insert(node)
		}
		for _, link := range part.Links {
			link.From.Node, link.To.Node = renamed[link.From.Node], renamed[link.To.Node]
			g.Links = append(g.Links, link)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return slices.Sorted(maps.Values(renamed)), nil
}
