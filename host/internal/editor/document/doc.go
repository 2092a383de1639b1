// Package document is the editor without its window: one open scene, mirrored into a live game that is not playing.
//
// The document holds the scene as it was authored, and the world only shows it. So nothing that a script or a
// plugin does, or dies of, can reach what is saved. One goroutine uses a document and its game.
//
// Every edit returns the *action.Record that it published; its Err method is nil unless something was refused.
// Edits are refused during play.
//
//	Opening     Open(game, files, book, Options) on a game that is open and not begun; Close
//	Each frame  Frame(seconds), in place of the game's. Draw the panels between two calls. If they are
//	            drawn inside one, for a child that is late, Busy is true: edits are refused and Stop waits
//	Files       Path, Title, Dirty, NewScene, OpenScene, Save, SaveAs, Bytes, RewritePaths
//	Crashes     Offers, Recover, Autosave; DiscardChanges before a Close that is to lose work
//	Reading     Node(id), Children, Settings, Catalog, Params(script), Handle(id), IDOf(handle), WorldPose, Revision, Outline
//	Selecting   Selection (the scopes), Selected, Primary, IsSelected, Select(how, ids...), Click, Miss
//	The tree    Create(Spec), Templates, Duplicate(ids...), Delete(ids...), Reparent(ids, parent, before)
//	Nodes       Rename, SetEnabled, SetTags, SetLayer, SetPose, SetPoses, SetSettings
//	Components  AddComponent, RemoveComponent, SetField, SetFields
//	Scripts     AddScript, RemoveScript, SetParam, SetParams
//	Prefabs     Instantiate, SavePrefab, SavePrefabOver, ApplyPrefab, RevertPrefab
//	Gestures    Pivot and BeginDrag for a gizmo, BlockedGrab, BeginStroke for a terrain brush
//	History     Undo, Redo, UndoLabel, RedoLabel, EndMerge (when a widget is let go), Group, NewBatch;
//	            Record and SkipRefused for what is done outside the scene
//	Playing     Mode, Play(PlayOptions), Pause, Resume, Step, StepBack, TicksBack, Motion, Stop
//	Commands    Register(Command), Commands, Enabled(name), Run(name, arguments...), Records
package document
