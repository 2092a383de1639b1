// Package render draws a view.Frame into a [Target]: shadow maps, then lit
// surfaces, the sky, and what is blended.
//
// G3N supplies the cache of OpenGL state, the camera, materials and the render pass.
// Programs, instancing, framebuffers and shadows are plain OpenGL on the same
// context. What to draw is decided in package plan.
//
// Every call needs an OpenGL 3.3 context current on the calling thread. Without
// cgo the package is empty.
package render
