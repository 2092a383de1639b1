package display

import "syscall"

// tiedToParent has the kernel kill the server when its parent dies. The server
// gets a process group of its own, because Ctrl+C must not reach it before the
// host has shut down: Xlib exits a process that loses its server.
func tiedToParent() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL, Setpgid: true}
}
