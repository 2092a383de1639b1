package protocol

// The commands that change nodes and scenes.
const (
	// CommandCreate is CommandSpawn for one empty node called Name.
	CommandCreate CommandKind = iota + 16
	// CommandRename, CommandSetLayer, CommandAddTag and CommandRemoveTag give
	// Node the text in Name. The default layer is "".
	CommandRename
	CommandSetLayer
	CommandAddTag
	CommandRemoveTag
	// CommandSetEnabled, CommandSetVisible and CommandSetPersistent give Node the boolean in Data.
	CommandSetEnabled
	CommandSetVisible
	CommandSetPersistent
	// CommandSetParent puts Node under the node in Data, or at the top if that
	// is zero. Its local pose stays.
	CommandSetParent
	// CommandSetComponent writes the table of fields in Data to Node's component
	// Name. Only a Camera is added if the node lacks it. If Data is a string, it
	// names a field to take out.
	CommandSetComponent
	// CommandLoadScene loads the scene Name when the next frame begins, beside
	// the running one if Data is true. Ticket is 0 or [LoadEnvironment].
	CommandLoadScene
	// CommandUnloadScene removes what additive loads of the scene Name have made.
	CommandUnloadScene
)

// LoadEnvironment has an additive load give [EnvironmentTag] to the nodes of its light, sky and post-processing.
const LoadEnvironment = 1

// EnvironmentTag marks a node whose Light, Sky and PostProcess are used in place of those before it.
const EnvironmentTag = "sceneEnvironment"

// The events about nodes and scenes.
const (
	// EventBriefing describes the running scene. It comes before a process's first
	// start and whenever the scene is replaced. Name is the scene's, and Data is
	// a table of state, mode and list.
	EventBriefing EventKind = iota + 64
	// EventSceneLoaded says that the scene Name was loaded, additively if Data is true.
	EventSceneLoaded
	// EventMade says that the group has spawned Node. It is sent only to a group that is [Contained].
	EventMade
)

// The rights that a group's `allow` can list, of those that concern nodes.
const (
	RightWorld = "world"
	RightSpawn = "spawn"
	RightScene = "scene"
)

// The limits on what scripts give a node.
const (
	// MaxNameBytes bounds a name or a tag.
	MaxNameBytes = 1024
	MaxTags      = 256
	MaxDepth     = 256
)

// DefaultLayer is the layer that a record spells as "".
const DefaultLayer = "Default"

// CameraComponent is the one component that scripts can add to a node.
const CameraComponent = "Camera"

// Contained reports whether a group's `allow` and `max_nodes` make it matter which nodes it has spawned.
func Contained(allow []string, maxNodes int) bool {
	const moreThanAnyWorldHolds = 1 << 20
	return allow != nil || maxNodes < moreThanAnyWorldHolds
}
