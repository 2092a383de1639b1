package protocol

import "testing"

func TestReboundKeysReadAsTheProjectsOwn(t *testing.T) {
	own, bound := DefaultActions(), DefaultActions()
	jump, crouch := FindAction(own, "jump"), FindAction(own, "crouch")
	bound[jump].Keys, bound[crouch].Keys = own[crouch].Keys, own[jump].Keys
	key, _ := KeyNamed("c")
	var controls Controls
	controls.Held.Set(key, true)
	controls.Pressed.Set(key, true)
	controls.Unbind(bound, own)
	if jumps, crouches := own[jump].Button(&controls), own[crouch].Button(&controls); jumps != (ButtonState{Held: true, Pressed: true}) || crouches.Held {
		t.Errorf("jump reads %+v, and crouch %+v", jumps, crouches)
	}
}
