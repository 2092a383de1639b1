package picture

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/component"
	"github.com/bulkhead-engine/bulkhead/host/internal/material"
	"github.com/bulkhead-engine/bulkhead/host/internal/model"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// Past these, the later ones in the scene are left out.
const (
	maxScreenShaders = 8
	maxFeeds         = 16
	maxStack         = 4
)

// trappings is the part of a look that few nodes have.
type trappings struct {
	material *model.Entry
	params   value.Value
	// sky and screen are their components' fields.
	sky, screen value.Value
	pointLight  *view.PointLight
	post        *view.Post
	// feed has no Image for a stacked camera.
	feed *view.Feed

	// These were resolved in the wardrobe's season.
	season                    uint64
	finish                    *view.Finish
	skyShading, screenShading view.Shading
}

// decodeTrappings returns nil for a node that has none.
func (p *Painter) decodeTrappings(record *table.Record) *trappings {
	var read trappings
	mesh, _ := record.Component(component.MeshName)
	if path := mesh.Get("material").Text(); path != "" && !slices.Contains(view.MaterialNames(), path) {
		read.material, read.params = p.models.RequestMaterial(path), mesh.Get("params")
	}
	read.sky, _ = record.Component(component.SkyName)
	read.screen, _ = record.Component(component.ScreenShaderName)
	if fields, found := record.Component(component.PointLightName); found {
		read.pointLight = new(component.ViewPointLight(decl.Read(p.pointLight, fields)))
	}
	if fields, found := record.Component(component.PostProcessName); found {
		read.post = new(component.ViewPost(decl.Read(p.post, fields)))
	}
	if fields, found := record.Component(component.CameraName); found {
		read.feed = p.decodeFeed(decl.Read(p.camera, fields))
	}
	if read.material == nil && read.sky.IsNil() && read.screen.IsNil() && read.pointLight == nil && read.post == nil && read.feed == nil {
		return nil
	}
	return new(read)
}

func (p *Painter) decodeFeed(camera decl.Values) *view.Feed {
	target := camera.Get("target").Text()
	if target == "" && !camera.Get("stack").Bool() {
		return nil
	}
	feed := &view.Feed{Camera: p.lens(camera)}
	if target != "" {
		name := strings.TrimPrefix(target, material.FeedPrefix)
		feed.Image = p.wardrobe.feed(name, image.Pt(camera.Get("width").Int(), camera.Get("height").Int()))
	}
	if rate := camera.Get("hz").Number(); rate > 0 {
		feed.Interval = 1 / rate
	}
	return feed
}

func (p *Painter) lens(camera decl.Values) view.Camera {
	lens := component.ViewCamera(camera)
	var err error
	if lens.HiddenLayers, err = component.HiddenLayers(camera, p.Layers); err != nil {
		p.wardrobe.complain(err)
	}
	return lens
}

func (p *Painter) beginTrappings() {
	p.wardrobe.catchUp()
	frame := &p.frame
	frame.PointLights, frame.Screens, frame.Feeds, frame.Stack = frame.PointLights[:0], frame.Screens[:0], frame.Feeds[:0], frame.Stack[:0]
	frame.Sky, frame.Post, frame.Warmup = view.Shading{}, nil, &p.warmup
}

// addTrappings adds to the frame all but the finish, which it brings up to date.
func (p *Painter) addTrappings(own *trappings, placed *geom.Transform) {
	if own.season != p.wardrobe.season {
		p.wardrobe.resolve(own)
	}
	frame := &p.frame
	frame.Post = cmp.Or(frame.Post, own.post)
	if frame.Sky.Shader == nil {
		frame.Sky = own.skyShading
	}
	if own.screenShading.Shader != nil && len(frame.Screens) < maxScreenShaders {
		frame.Screens = append(frame.Screens, own.screenShading)
	}
	if own.pointLight != nil {
		own.pointLight.Position = placed.Position
		frame.PointLights = append(frame.PointLights, *own.pointLight)
	}
	if feed := own.feed; feed != nil {
		feed.Camera.Position, feed.Camera.Rotation = placed.Position, placed.Rotation
		if feed.Image == nil && len(frame.Stack) < maxStack {
			frame.Stack = append(frame.Stack, feed.Camera)
		} else if feed.Image != nil && len(frame.Feeds) < maxFeeds {
			frame.Feeds = append(frame.Feeds, *feed)
		}
	}
}

func (w *wardrobe) resolve(own *trappings) {
	own.season = w.season
	if own.material != nil {
		own.finish = w.personal(w.finish(own.material), own.params)
	}
	shading := func(fields value.Value, kind view.ShaderKind) view.Shading {
		return w.withParams(w.shading(fields.Get("shader").Text(), kind, w.complain), fields.Get("params"), w.complain)
	}
	own.skyShading, own.screenShading = shading(own.sky, view.SkyShader), shading(own.screen, view.ScreenShader)
}

// dress gives a look's instance its model and its finish. It reports false while the model is loading.
func (p *Painter) dress(look *look) bool {
	instance := &look.instance
	instance.Model, instance.Finish = nil, nil
	if look.model != nil {
		if instance.Model = look.model.Drawn(); instance.Model == nil {
			instance.Model, instance.Finish = p.wardrobe.shape(view.Box), p.wardrobe.broken
			return look.model.Broken()
		}
	}
	if look.trappings == nil || look.trappings.material == nil {
		return true
	}
	if instance.Model == nil {
		instance.Model = p.wardrobe.shape(instance.Mesh)
	}
	instance.Finish = look.trappings.finish
	return true
}
