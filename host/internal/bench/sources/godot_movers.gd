# Makes a mover of each entity in main.scene.json, plays as many frames as the
# last argument says, and prints the mean frame and the last mover's height.
extends SceneTree

var frames_wanted
var frames_played = 0
var began
var last_mover


func _initialize():
	frames_wanted = int(OS.get_cmdline_args()[-1])
	var file = File.new()
	file.open("res://main.scene.json", File.READ)
	var mover_script = load("res://godot_mover.gd")
	for entity in parse_json(file.get_as_text()).entities:
		var params = entity.scripts[0].params
		last_mover = mover_script.new()
		last_mover.translation = Vector3(entity.position[0], entity.position[1], entity.position[2])
		last_mover.speed = params.speed
		last_mover.height = params.height
		last_mover.phase = params.phase
		root.add_child(last_mover)


# This runs before the nodes of a frame do, so the clock spans whole frames.
func _idle(_delta):
	if frames_played == 0:
		began = OS.get_ticks_usec()
	if frames_played == frames_wanted:
		var milliseconds = (OS.get_ticks_usec() - began) / 1000.0 / frames_wanted
		print(to_json({"ms": milliseconds, "outcome": last_mover.translation.y}))
		quit()
	frames_played += 1
