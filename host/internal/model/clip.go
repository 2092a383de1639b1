package model

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/qmuntal/gltf"
)

// maxKeyNumbers bounds the times and values of all clips, counted for each channel that uses them.
const maxKeyNumbers = 32_000_000

// Clip is one animation of a model.
type Clip struct {
	// Name is unlike that of any other clip of the model.
	Name     string
	Seconds  float64
	Channels []Channel
}

// Property is what a channel moves.
type Property uint8

// The properties.
const (
	Translation Property = iota
	Rotation
	Scale
	Weights
)

// Interpolation is what lies between two keys.
type Interpolation uint8

// The interpolations.
const (
	Linear Interpolation = iota
	Step
	Cubic
)

// Channel is how one property of one node changes over a clip.
type Channel struct {
	// Node is a place in Model.Nodes.
	Node          int
	Property      Property
	Interpolation Interpolation
	// Times never fall, and there is at least one.
	Times []float32
	// Values has Width numbers for each time. Cubic has three times as many: the slope in, the value, the slope out.
	Values []float32
	Width  int
}

// clipReader reads a file's clips, and each array of numbers once.
type clipReader struct {
	*decoder
	nodes   []Node
	numbers allowance
	arrays  map[*accessor][]float32
}

// readClips leaves out a clip that is broken, as a flaw.
func (d *decoder) readClips(nodes []Node) []Clip {
	reader := clipReader{d, nodes, allowance{what: "numbers in its clips", limit: maxKeyNumbers}, map[*accessor][]float32{}}
	var clips []Clip
	var broken []error
	taken := map[string]bool{}
	for index := range d.document.Animations {
		clip, err := reader.readClip(index)
		if err != nil {
			broken = append(broken, fmt.Errorf("%s: animation %d: %w", d.name, index, err))
			continue
		}
		if clip.Name == "" {
			clip.Name = "clip" + strconv.Itoa(index)
		}
		for taken[clip.Name] {
			clip.Name += "." + strconv.Itoa(index)
		}
		taken[clip.Name] = true
		clips = append(clips, clip)
	}
	if len(broken) > 1 {
		broken[0] = fmt.Errorf("%w; %d later ones are broken too", broken[0], len(broken)-1)
	}
	d.flaws = append(d.flaws, broken[:min(len(broken), 1)]...)
	return clips
}

func (r *clipReader) readClip(index int) (Clip, error) {
	entry, err := pick("animation", r.document.Animations, index)
	if err != nil {
		return Clip{}, err
	}
	clip := Clip{Name: entry.Name}
	for place := range entry.Channels {
		channel, err := r.readChannel(entry, place)
		if err != nil {
			return Clip{}, fmt.Errorf("channel %d: %w", place, err)
		}
		if channel.Width > 0 {
			clip.Channels = append(clip.Channels, channel)
			clip.Seconds = max(clip.Seconds, float64(channel.Times[len(channel.Times)-1]))
		}
	}
	return clip, nil
}

// readChannel returns one with no width if it moves nothing that is read.
func (r *clipReader) readChannel(clip *gltf.Animation, place int) (Channel, error) {
	entry, err := pick("channel", clip.Channels, place)
	if err != nil || entry.Target.Node == nil {
		return Channel{}, err
	}
	if _, err := pick("node", r.document.Nodes, *entry.Target.Node); err != nil {
		return Channel{}, err
	}
	sampler, err := pick("sampler", clip.Samplers, entry.Sampler)
	if err != nil {
		return Channel{}, err
	}
	channel, kind := Channel{Node: *entry.Target.Node, Width: 3}, gltf.AccessorVec3
	switch entry.Target.Path {
	case gltf.TRSTranslation:
	case gltf.TRSRotation:
		channel.Property, channel.Width, kind = Rotation, 4, gltf.AccessorVec4
	case gltf.TRSScale:
		channel.Property = Scale
	case gltf.TRSWeights:
		channel.Property, channel.Width, kind = Weights, len(r.nodes[channel.Node].Weights), gltf.AccessorScalar
	}
	if channel.Width == 0 {
		return Channel{}, nil
	}
	return channel, r.readKeys(&channel, sampler, kind)
}

func (r *clipReader) readKeys(channel *Channel, sampler *gltf.AnimationSampler, kind gltf.AccessorType) (err error) {
	perKey := channel.Width
	switch sampler.Interpolation {
	case gltf.InterpolationLinear:
	case gltf.InterpolationStep:
		channel.Interpolation = Step
	case gltf.InterpolationCubicSpline:
		channel.Interpolation, perKey = Cubic, 3*perKey
	}
	if channel.Times, err = r.array(sampler.Input, gltf.AccessorScalar); err != nil {
		return err
	}
	if len(channel.Times) == 0 || !slices.IsSorted(channel.Times) {
		return errors.New("it must have at least one time, and its times must not fall")
	}
	if channel.Values, err = r.array(sampler.Output, kind); err != nil {
		return err
	}
	if wanted := perKey * len(channel.Times); len(channel.Values) != wanted {
		return fmt.Errorf("its %d keys need %d numbers, and it has %d", len(channel.Times), wanted, len(channel.Values))
	}
	return nil
}

func (r *clipReader) array(index int, kind gltf.AccessorType) ([]float32, error) {
	source, err := r.accessor(index, kind)
	if err != nil {
		return nil, err
	}
	if err := r.numbers.spend(source.count * source.width); err != nil {
		return nil, err
	}
	if known, found := r.arrays[source]; found {
		return known, nil
	}
	numbers := make([]float32, source.count*source.width)
	for place := range numbers {
		number := source.number(place/source.width, place%source.width)
		if !moderate(number) {
			return nil, fmt.Errorf("accessor %d holds %v, which is not finite or is out of range", index, number)
		}
		numbers[place] = float32(number)
	}
	r.arrays[source] = numbers
	return numbers, nil
}

// moderate reports whether a number is fit for a key, a weight or a morph target.
func moderate(number float64) bool {
	return math.Abs(number) <= 1e9
}
