// Package sdk is for writing Bulkhead plugins. A plugin is a program whose main
// function calls [Serve]; the host starts it as a child process.
//
//   - To add components, options or Lua functions, return them from
//     [Plugin.Declare]; package decl has the vocabulary.
//   - To answer those functions, implement [Answerer].
//   - To follow the nodes that carry your components, implement [Watcher].
//   - To add a component together with work for each node that has it, implement [Composer].
//   - To read any node, use [World].
//   - To move nodes on rails, implement [FieldsPhase]; to push bodies,
//     [ForcesPhase]; to be the physics, [SolvePhase]; to work once a drawn
//     frame, [ViewPhase].
//   - To ask another plugin something, use [Engine.Query].
//   - To have ground or props drawn, use [Engine.Publish]; to read a model, [Engine.Mesh].
//   - To have state outlast a crash, a swap and a saved game, implement [Checkpointer].
//   - To hear of others' ground and obstacles, implement [Subscriber]; to offer your
//     own to them, [FieldSource], [RayTarget], [BodySource] or [StaticSource].
//   - To test with no host, use package sdktest; to check the rules, package conformance.
//   - To log, use [Engine.Log], or write to standard error.
//
// Every method of a plugin is called on one goroutine, one call at a time. A
// plugin never writes to the world: it proposes changes, which the host checks
// and applies when the phase ends. If it dies it is started again over the same world.
//
// # What is offered
//
// This package, decl, value, geom, noise, item, sdktest and conformance are the
// only Go API that Bulkhead offers, and a program written against a release of them
// keeps compiling. Package wire and those below it are not part of it, nor is any
// method that takes one of their types. The types that this package aliases from
// them are, and their fields are documented there.
//
// The API grows by new optional interfaces, methods, constants and struct fields. An
// interface never gains a method. So name the fields in a struct literal, other than
// in those of geom, and let a switch ignore the flags and items that it does not know.
package sdk
