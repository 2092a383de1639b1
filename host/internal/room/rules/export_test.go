package rules

// Respawning returns how many copies wait to respawn.
func (r *Referee) Respawning() int {
	return len(r.respawns)
}
