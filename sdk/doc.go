// Package sdk is for writing Bulkhead plugins. A plugin is a program whose main
// function calls [Serve]; the host starts it as a child process.
//
//   - To add components, options or Lua functions, return them from
//     [Plugin.Declare]; package decl has the vocabulary.
//   - To answer those functions, implement [Answerer].
//   - To follow the nodes that carry your components, implement [Watcher].
//   - To read any node, use [World].
//   - To move nodes on rails, implement [FieldsPhase]; to push bodies,
//     [ForcesPhase]; to be the physics, [SolvePhase]; to work once a drawn
//     frame, [ViewPhase].
//   - To ask another plugin something, use [Engine.Query].
//   - To have ground or props drawn, use [Engine.Publish]; to read a model, [Engine.Mesh].
//   - To have state outlast a crash, a swap and a saved game, implement [Checkpointer].
//   - To log, use [Engine.Log], or write to standard error.
//
// Every method of a plugin is called on one goroutine, one call at a time. A
// plugin never writes to the world: it proposes changes, which the host checks
// and applies when the phase ends. If it dies it is started again over the same world.
//
// This package and those below it are the only Go API that Bulkhead offers.
package sdk
