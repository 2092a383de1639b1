package machine

import (
	lua "github.com/yuin/gopher-lua"
)

// fieldRead is one place in the code that reads object.name, with what it has learnt of its objects.
type fieldRead struct {
	symbol  symbol
	number  NumberGetter
	library *lua.LUserData
	member  lua.LValue
	version uint64
	getter  Getter
	name    string
	key     lua.LValue
	site    *Site
}

func newFieldRead(name string, site *Site) *fieldRead {
	return &fieldRead{symbol: symbolOf(name), name: name, key: lua.LString(name), site: site}
}

// Field is object.name.
//
//go:noinline
func Field(object Expression, name string, site *Site) Expression {
	field := newFieldRead(name, site)
	return func(f Frame) (float64, lua.LValue) { return field.read(f, f.box(object(f))) }
}

// RegisterField is Field for an object in a register.
//
//go:noinline
func RegisterField(register int, name string, site *Site) Expression {
	field := newFieldRead(name, site)
	return func(f Frame) (float64, lua.LValue) {
		held := f.get(register)
		if field.number != nil {
			if number, ok := field.number(held); ok {
				return number, nil
			}
		}
		return field.read(f, held)
	}
}

// GlobalField is Field for an object that is a global. It makes no call for a record or a library that it knows.
//
//go:noinline
func GlobalField(object string, objectSite *Site, name string, site *Site) Expression {
	global, field := newGlobalRead(object, objectSite), newFieldRead(name, site)
	return func(f Frame) (float64, lua.LValue) {
		recent := global.remembered(f)
		if recent == nil || recent.name != global.symbol.name {
			return field.read(f, f.box(global.read(f)))
		}
		if table, ok := recent.held.(*lua.LTable); ok {
			if record := recordOf(layoutOf(table)); record != nil {
				if found := record.at(field.symbol); found.name == field.symbol.name {
					return found.number, nil
				}
			}
		}
		if !IsNil(recent.held) {
			return field.read(f, f.box(recent.number, recent.held))
		}
		if global.version != f.thread.machine.version {
			return field.read(f, f.box(global.read(f)))
		}
		if library, ok := global.shared.(*lua.LUserData); ok && library == field.library && field.version == global.version {
			return unbox(field.member)
		}
		return field.read(f, global.shared)
	}
}

func (r *fieldRead) read(f Frame, held lua.LValue) (float64, lua.LValue) {
	switch typed := held.(type) {
	case *lua.LTable:
		record := recordOf(layoutOf(typed))
		if record != nil && record.at(r.symbol).name == r.symbol.name {
			return record.at(r.symbol).number, nil
		}
		if found := layoutOf(typed).strdict[r.name]; found != nil {
			if number, ok := found.(lua.LNumber); ok && record != nil {
				*record.at(r.symbol) = recentNumber{r.symbol.name, float64(number)}
			}
			return unbox(found)
		}
	case *lua.LUserData:
		if typed == r.library && r.version == f.thread.machine.version {
			return unbox(r.member)
		}
		if members, ok := typed.Value.(Library); ok {
			r.library, r.member, r.version = typed, members.Get(r.name), f.thread.machine.version
		}
	default:
		return r.readObject(f, held)
	}
	return unbox(f.at(r.site).Index(held, r.key, r.site.Left))
}

func (r *fieldRead) readObject(f Frame, held lua.LValue) (float64, lua.LValue) {
	if r.number != nil {
		if number, ok := r.number(held); ok {
			return number, nil
		}
	}
	if r.getter != nil {
		if found := r.getter(f.at(r.site).lua, held); found != nil {
			return unbox(found)
		}
	}
	if object, ok := held.(Object); ok {
		if r.getter, r.number = object.Getter(r.name); r.getter != nil {
			return unbox(r.getter(f.at(r.site).lua, held))
		}
	}
	return unbox(f.at(r.site).Index(held, r.key, r.site.Left))
}

// fieldWrite is one place in the code that assigns to object.name.
type fieldWrite struct {
	to     Expression
	number NumberSetter
	setter Setter
	name   string
	key    lua.LValue
	site   *Site
}

// SetField is object.name = to.
//
//go:noinline
func SetField(object Expression, name string, to Expression, site *Site) Step {
	field := &fieldWrite{to: to, name: name, key: lua.LString(name), site: site}
	return func(f Frame) bool {
		held := f.box(object(f))
		if number, assigned := field.to(f); assigned != nil || field.number == nil || !field.number(held, number) {
			field.write(f, held, f.box(number, assigned))
		}
		return false
	}
}

// SetRegisterField is SetField for an object in a register.
//
//go:noinline
func SetRegisterField(register int, name string, to Expression, site *Site) Step {
	field := &fieldWrite{to: to, name: name, key: lua.LString(name), site: site}
	return func(f Frame) bool {
		held := f.get(register)
		if number, assigned := field.to(f); assigned != nil || field.number == nil || !field.number(held, number) {
			field.write(f, held, f.box(number, assigned))
		}
		return false
	}
}

func (w *fieldWrite) write(f Frame, held, assigned lua.LValue) {
	if table, ok := held.(*lua.LTable); ok {
		if layout := layoutOf(table); IsNil(table.Metatable) || layout.strdict[w.name] != nil {
			layout.setName(w.name, w.key, assigned)
			return
		}
	} else if w.setter != nil && w.setter(f.at(w.site).lua, held, assigned) {
		return
	} else if object, ok := held.(Object); ok {
		if w.setter, w.number = object.Setter(w.name); w.setter != nil && w.setter(f.at(w.site).lua, held, assigned) {
			return
		}
	}
	f.at(w.site).SetIndex(held, w.key, assigned, w.site.Left)
}
