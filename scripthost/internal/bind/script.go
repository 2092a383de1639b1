package bind

func (b *Bindings) bindScripts() {
	b.bindLog()
}
