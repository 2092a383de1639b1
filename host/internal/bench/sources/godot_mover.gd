# The twin of mover.lua.
extends Spatial

var speed = 1.0
var height = 1.0
var phase = 0.0


func _process(delta):
	phase += delta
	rotation.y += speed * delta
	translation.y = sin(phase) * height
