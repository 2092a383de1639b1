package physics

type characterSet struct{}

func (w *World) steerCharacters() {}

func (w *World) settleCharacters() {}
