//go:build cgo

package render_test

import (
	"image"
	"image/color"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

var magenta = color.RGBA{R: 255, B: 255, A: 255}

func solid(r, g, b uint8) view.Texture {
	return view.Texture{Image: &image.NRGBA{Pix: []uint8{r, g, b, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}, Data: true}
}

func level(value uint8) color.RGBA {
	return color.RGBA{R: value, G: value, B: value, A: 255}
}

// The parts share one studio, since opening one takes longer than all that they draw.
func TestLooks(t *testing.T) {
	s := newStudio(t)
	for name, part := range map[string]func(*studio){
		"maps lean, dim and polish a surface":      checkMaps,
		"sixteen point lights shine":               checkPointLights,
		"post-processing develops the light":       checkPost,
		"a material shader takes parameters":       checkMaterialShader,
		"sky, screen and UI shaders paint":         checkOtherShaders,
		"a camera draws to a texture":              checkFeeds,
		"a camera can be flat, blind or stacked":   checkCameras,
		"warming leaves a first frame no work":     checkWarming,
		"passes are timed and lone draws are told": checkGauge,
		"a refused allocation is noticed":          checkOutOfMemory,
		"the GPU is waited for":                    checkAwaiting,
	} {
		t.Log(name) // A subtest would run on another thread than the context's.
		s.Frame = view.Frame{Camera: view.DefaultCamera(), Light: view.DefaultLight()}
		s.lookDown(3)
		part(s)
	}
}

func checkMaps(s *studio) {
	shown := s.addModel(nil, geom.Vec3{})
	look := func(finish view.Finish) color.RGBA {
		shown.Model = card(finish)
		s.draw()
		return s.at(geom.Vec3{})
	}
	look(view.Finish{Color: white, OcclusionTexture: solid(0, 255, 255), OcclusionStrength: 0.5})
	s.expect("half occluded", geom.Vec3{}, level(188))

	s.Light.Intensity, s.Light.Ambient, s.Light.Color = 1, grey(0), grey(1)
	for _, test := range []struct {
		sun          geom.Vec3
		toward, away view.Texture
	}{{geom.V(1, 1, 0), solid(218, 128, 218), solid(37, 128, 218)}, {geom.V(0, 1, -1), solid(128, 218, 218), solid(128, 37, 218)}} {
		s.Light.Direction = test.sun
		lit, dark := look(view.Finish{Color: white, NormalTexture: test.toward, NormalScale: 1}), look(view.Finish{Color: white, NormalTexture: test.away, NormalScale: 1})
		if lit.R < 250 || dark.R > 110 {
			s.t.Errorf("sun at %v: leaning toward it shows %v, and away %v", test.sun, lit, dark)
		}
	}

	// Polished red metal mirrors the sky, and is darker than paint away from the sun's image.
	scarlet := [4]float32{1, 0, 0, 1}
	paint, metal := look(view.Finish{Color: scarlet}), look(view.Finish{Color: scarlet, Metallic: 1, Gloss: 0.9})
	mapped := look(view.Finish{Color: scarlet, Metallic: 1, MetalTexture: solid(0, 26, 255)})
	if metal.R > paint.R-60 || metal.R < 30 || metal.B > 5 || gap(metal, mapped) > 2 {
		s.t.Errorf("paint shows %v, metal %v, and metal by a map %v", paint, metal, mapped)
	}
	s.Light.Direction = geom.V(0, 1, 0)
	if glint := look(view.Finish{Color: [4]float32{3: 1}, Gloss: 0.8}); glint.G < 250 {
		s.t.Errorf("the sun's image in black lacquer is %v", glint)
	}
}

func checkPointLights(s *studio) {
	s.Light.Ambient = grey(0)
	s.add(view.Plane, geom.Vec3{}, geom.V(9, 1, 9), grey(1))
	s.PointLights = []view.PointLight{{Position: geom.V(0, 0.5, 0), Color: view.Color{R: 1}, Range: 1}, {Position: geom.V(0, 50, 0), Color: grey(1), Range: 1}}
	s.draw()
	s.expect("under the light", geom.Vec3{}, color.RGBA{R: 105, A: 255}) // (1 - 1/4)² / (1 + 12/4)
	s.expect("out of range", geom.V(1, 0, 0), black)
	s.PointLights = append(slices.Repeat([]view.PointLight{{Position: geom.V(0, -30, 0), Color: grey(1), Range: 1}}, 20), s.PointLights...)
	if counts := s.draw(); counts.Lights != 16 || counts.LightsDropped != 5 {
		s.t.Errorf("%d shine and %d are dropped", counts.Lights, counts.LightsDropped)
	}
	s.expect("the nearest is kept", geom.Vec3{}, color.RGBA{R: 105, A: 255})
}

func checkPost(s *studio) {
	shown := s.addModel(nil, geom.Vec3{})
	beside := geom.V(1.15, 0, 0)
	for name, test := range map[string]struct {
		glow   [3]float32
		change func(*view.Post)
		want   color.RGBA
	}{
		"light beyond white is kept": {[3]float32{4, 8, 0}, func(p *view.Post) { p.Exposure = -3 }, color.RGBA{R: 188, G: 255, A: 255}},
		"reinhard":                   {[3]float32{1, 1, 1}, func(p *view.Post) { p.ToneMap = view.ToneReinhard }, level(188)},
		"filmic keeps middle grey":   {[3]float32{0.18, 0.18, 0.18}, func(p *view.Post) { p.ToneMap = view.ToneFilmic }, level(118)},
		"neutral keeps dim colours":  {[3]float32{0.5, 0, 0.18}, func(p *view.Post) { p.ToneMap = view.ToneNeutral }, color.RGBA{R: 188, B: 118, A: 255}},
		"no saturation":              {[3]float32{0, 1, 0}, func(p *view.Post) { p.Saturation = 0 }, level(182)},
		"no contrast":                {[3]float32{0, 1, 0}, func(p *view.Post) { p.Contrast = 0 }, level(128)},
		"dim light does not bloom":   {[3]float32{0.5, 0.5, 0.5}, func(p *view.Post) { p.Bloom = 1 }, level(188)},
	} {
		shown.Model, s.Post = card(view.Finish{Glow: test.glow}), new(view.DefaultPost())
		test.change(s.Post)
		s.draw()
		s.expect(name, geom.Vec3{}, test.want)
		s.expect(name+", beside it", beside, level(map[bool]uint8{true: 128}[s.Post.Contrast == 0]))
	}
	shown.Model, s.Post = card(view.Finish{Glow: [3]float32{4, 0, 0}}), new(view.DefaultPost())
	s.Post.Bloom = 0.5
	if s.draw(); s.at(beside).R < 60 || s.at(beside).G > 0 || s.at(geom.V(2, 0, 0)).R >= s.at(beside).R {
		s.t.Errorf("bloom shows %v near and %v far", s.at(beside), s.at(geom.V(2, 0, 0)))
	}
	s.Instances[0].Color, s.Post.Bloom, s.Post.Vignette = grey(1), 0, 1
	if s.draw(); s.picture.RGBAAt(0, 0).G > 80 {
		s.t.Errorf("the vignette's corner is %v", s.picture.RGBAAt(0, 0))
	}
}

func checkMaterialShader(s *studio) {
	shader := &view.Shader{
		Colors: true, Displaces: true,
		Source: `uniform vec3 own_paint = vec3(0.0, 1.0, 0.0);
			void own_surface(inout Surface s) { s.color = own_paint + fwidth(time); if (s.uv.y > 0.75) discard; }
			vec3 own_displace(Vertex v) { return vec3(0.0, 0.0, -0.1 * time); }`,
		Uniforms: []view.Uniform{{Symbol: "own_paint", Type: view.UniformVec3}},
	}
	given := []view.Param{{Given: true, Value: [4]float32{0, 0, 1}}}
	s.Seconds = 5
	s.addModel(card(view.Finish{Shading: view.Shading{Shader: shader, Params: given}}), geom.V(-1, 0, 0))
	s.addModel(card(view.Finish{Shading: view.Shading{Shader: shader}}), geom.V(1, 0, 0))
	s.draw()
	s.expect("given", geom.V(-1, 0, -1.3), blue)
	s.expect("initial", geom.V(1, 0, -1.3), green)
	s.expect("discarded", geom.V(1, 0, 0.25), black)

	var lines []int
	broken := &view.Shader{Colors: true, Source: "void own_surface(inout Surface s) {\n\n  s.color = own_nothing;\n}", Failed: func(line int, message string) {
		if lines = append(lines, line); !strings.Contains(message, "nothing") || strings.Contains(message, "own_") {
			s.t.Errorf("the message is %q", message)
		}
	}}
	s.Instances[1].Finish = &view.Finish{Shading: view.Shading{Shader: broken}}
	s.draw()
	s.draw()
	if s.expect("broken", geom.V(-1, 0, 0), magenta); !slices.Equal(lines, []int{3}) {
		s.t.Errorf("faults were at lines %v", lines)
	}
}

func checkOtherShaders(s *studio) {
	s.Instances = nil
	s.addModel(card(view.Finish{Color: [4]float32{1, 0, 0, 1}}), geom.Vec3{})
	s.Sky.Shader = &view.Shader{Kind: view.SkyShader, Source: "vec3 own_sky(vec3 color, vec3 direction) { return vec3(0.0, step(0.0, direction.x), 0.0); }"}
	s.draw()
	s.expect("the sky", geom.V(1.5, 0, 0), green)

	screen := func(result string) view.Shading {
		return view.Shading{Shader: &view.Shader{Kind: view.ScreenShader, Source: "vec3 own_screen(vec3 color, vec2 uv) { return " + result + "; }"}}
	}
	s.Screens = []view.Shading{screen("color.gbr"), screen("uv.y < 0.5 ? color : vec3(sceneDistance(uv) / 6.0)")}
	s.draw()
	s.expect("turned", geom.V(0, 0, -0.5), blue)
	s.expect("the distance", geom.V(0, 0, 0.5), level(128))

	s.Screens, s.Sky.Shader = []view.Shading{screen("oops")}, &view.Shader{Kind: view.SkyShader}
	whole := [4]float32{0, 0, pictureWidth, pictureHeight}
	widget := view.Shading{Params: []view.Param{{Given: true, Value: [4]float32{1}}}, Shader: &view.Shader{
		Kind: view.UIShader, Source: "uniform int own_on; vec4 own_shade(vec4 color, vec2 uv, vec2 size) { return vec4(0.0, own_on, time, 1.0); }",
		Uniforms: []view.Uniform{{Symbol: "own_on"}},
	}}
	s.Overlays = []*view.Overlay{{
		Version: 1, Quads: []view.Quad{{Box: [4]float32{20, 20, 40, 40}, Clip: whole}},
		Batches: []view.QuadBatch{{Count: 1, Effect: &view.Effect{Shading: func() view.Shading { return widget }}}},
	}}
	s.draw()
	s.expect("a broken sky", geom.V(1.5, 0, 0), magenta)
	s.expect("inside a broken screen's frame", geom.Vec3{}, red)
	if got := s.picture.RGBAAt(30, 30); got != green {
		s.t.Errorf("the widget shows %v", got)
	}
}

func checkFeeds(s *studio) {
	subject := s.addModel(card(view.Finish{Color: white, Texture: view.Texture{Image: quarters(64)}}), geom.V(50, 0, 0))
	subject.Color = grey(0.5)
	feed := view.Feed{Camera: s.Camera, Image: image.NewNRGBA(image.Rect(0, 0, 64, 64)), Interval: 0.5}
	feed.Camera.Position.X, feed.Camera.OrthoHeight = 50, 2
	s.Feeds = []view.Feed{feed}
	s.addModel(card(view.Finish{Color: white, Texture: view.Texture{Image: feed.Image}}), geom.Vec3{})
	for _, step := range []struct {
		seconds float64
		red     uint8
	}{{0, 128}, {0.4, 128}, {0.5, 255}} {
		s.Seconds = step.seconds
		s.draw()
		s.expect("top left", geom.V(-0.5, 0, -0.5), color.RGBA{R: step.red, A: 255})
		s.expect("bottom left", geom.V(-0.5, 0, 0.5), color.RGBA{B: step.red, A: 255})
		s.Instances[1].Color = grey(1)
	}
}

func checkCameras(s *studio) {
	s.add(view.Box, geom.V(-1, -0.5, 0), geom.V(1, 1, 1), view.Color{R: 1})
	s.addModel(card(view.Finish{Color: [4]float32{0, 1, 0, 1}}), geom.V(2, 2, 0)).Layer = 3
	main := s.Camera
	s.Camera.OrthoHeight = 4
	s.draw()
	for x, want := range map[int]color.RGBA{65: black, 80: red, 120: red, 135: black, 215: black, 225: green} {
		if got := s.picture.RGBAAt(x, pictureHeight/2); gap(got, want) > 2 {
			s.t.Errorf("orthographic: column %d shows %v, want %v", x, got, want)
		}
	}
	s.Instances[2].Transform.Position = geom.V(0, -5, 0) // Under the floor.
	s.Camera, s.Stack = main, []view.Camera{main}
	s.Camera.HiddenLayers, s.Stack[0].HiddenLayers = 1<<3, math.MaxUint32&^(1<<3)
	s.draw()
	s.expect("stacked", geom.Vec3{}, green)
	s.expect("under the stack", geom.V(-1, 0, 0), red)
	s.Stack, s.Camera.HiddenLayers, s.Camera.Omits = nil, math.MaxUint32, view.NoSky
	s.Light = view.DefaultLight()
	s.draw()
	s.expect("nothing", geom.V(-1, 0, 0), black)
}

// takeChores returns the parts of the work on each of the project's files so far, in order.
func (s *studio) takeChores() map[string]string {
	parts := map[string]string{}
	for _, chore := range s.Gauge.Chores {
		if !strings.HasPrefix(chore.Path, "engine:") {
			parts[chore.Path] += chore.Part + " "
		}
	}
	s.Gauge.Chores = nil
	return parts
}

func checkWarming(s *studio) {
	texture := view.Texture{Image: quarters(8), Path: "a.png"}
	shader := &view.Shader{Path: "a.glsl", Colors: true, Source: "void own_surface(inout Surface s) {}"}
	model := card(view.Finish{Path: "a.glb", Color: white, Texture: texture, Shading: view.Shading{Shader: shader}})
	screen := view.Shading{Shader: &view.Shader{Path: "screen.glsl", Kind: view.ScreenShader, Source: "vec3 own_screen(vec3 c, vec2 uv) { return c + 1.0; }"}}
	sky := view.Shading{Shader: &view.Shader{Path: "sky.glsl", Kind: view.SkyShader, Source: "vec3 own_sky(vec3 c, vec3 d) { return c; }"}}
	widget := view.Shading{Shader: &view.Shader{Path: "ui.glsl", Kind: view.UIShader, Source: "vec4 own_shade(vec4 c, vec2 uv, vec2 size) { return c; }"}}
	s.Gauge = &view.Gauge{}
	s.Warmup = &view.Warmup{Parts: slices.Clone(model.Parts), Textures: []view.Texture{texture}, Shadings: []view.Shading{screen, sky, widget}}
	s.Warmup.Pictures = []view.Texture{texture}
	for !s.Warmup.Empty() {
		s.draw()
		s.expect("while warming", geom.Vec3{}, black)
	}
	// The link and the first draw are both the pipeline's. A part is built for shadows too, and a UI shader for images.
	const built = "shaderCompile pipelineCompile materialBind pipelineCompile "
	want := map[string]string{"a.png": "assetUpload assetUpload ", "a.glb": "assetUpload ", "a.glsl": built + built, "screen.glsl": built, "sky.glsl": built, "ui.glsl": built + built}
	if got := s.takeChores(); !maps.Equal(got, want) {
		s.t.Errorf("warming did %v", got)
	}
	s.addModel(model, geom.Vec3{})
	s.Sky = sky
	s.Overlays = []*view.Overlay{{Version: 1, Quads: make([]view.Quad, 1), Batches: []view.QuadBatch{{Count: 1, Effect: effectOf(widget), Image: texture.Image, Path: texture.Path}}}}
	s.draw()
	s.Instances, s.Sky, s.Screens = nil, view.Shading{}, []view.Shading{screen}
	s.draw()
	if left := s.takeChores(); len(left) > 0 {
		s.t.Errorf("warming left %v", left)
	}
}

func checkOutOfMemory(s *studio) {
	s.Gauge = &view.Gauge{}
	if s.draw(); s.Gauge.OutOfMemory {
		s.t.Error("the GPU is out of memory from the start")
	}
	// The driver refuses 8 TB without trying for it.
	gl.TexImage3D(gl.TEXTURE_2D_ARRAY, 0, gl.RGBA32F, 1<<14, 1<<14, 1<<11, 0, gl.RGBA, gl.FLOAT, nil)
	if s.draw(); !s.Gauge.OutOfMemory {
		s.t.Error("a refused allocation went unnoticed")
	}
}

func checkAwaiting(s *studio) {
	for _, overlap := range []bool{true, true, false} {
		s.window.Draw(&s.Frame)
		drawn := gl.FenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0)
		if s.window.Renderer().Await(overlap); overlap {
			s.window.Renderer().Await(overlap)
		}
		if state := gl.ClientWaitSync(drawn, 0, 0); state != gl.ALREADY_SIGNALED {
			s.t.Errorf("with overlap %v, the picture is unfinished: %#x", overlap, state)
		}
	}
}

func checkGauge(s *studio) {
	model := card(view.Finish{})
	for _, finish := range []*view.Finish{nil, nil, {}, {Personal: true}, {Shading: view.Shading{Shader: &view.Shader{}}}} {
		s.addModel(model, geom.Vec3{}).Finish = finish
	}
	s.Gauge = &view.Gauge{TimeGPU: true}
	if counts := s.draw(); counts.Unbatched != (view.Unbatched{UniqueMesh: 1, Texture: 1, Shader: 1, ShaderParams: 1}) || s.Gauge.Passes != nil {
		s.t.Errorf("at first: %+v and %v", counts.Unbatched, s.Gauge.Passes)
	}
	for range 4 {
		s.draw()
	}
	if passes := s.Gauge.Passes; len(passes) < 3 || passes[0].Name != "opaque + lighting" || passes[0].Spent <= 0 {
		s.t.Errorf("the passes are %v", passes)
	}
}
