package picture

import "cmp"

// takeEnvironment puts a node's sky and post-processing in place of any that the frame has.
func (p *Painter) takeEnvironment(own *trappings) {
	p.frame.Post = cmp.Or(own.post, p.frame.Post)
	if own.skyShading.Shader != nil {
		p.frame.Sky = own.skyShading
	}
}
