package scripts

type sceneQueue struct{}

func (d *Director) changeScenes(Moment) {}
