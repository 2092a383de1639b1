package remote

import (
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

const extension = ".sock"

// A folder is where the user's hosts have their sockets, each named for its process id.
type folder struct {
	file *os.File
}

// openFolder refuses a folder that anyone else could enter, or could have put there.
func openFolder() (folder, error) {
	path := filepath.Join(os.TempDir(), fmt.Sprintf("bulkhead-hosts-%d", os.Geteuid()))
	if runtime := os.Getenv("XDG_RUNTIME_DIR"); filepath.IsAbs(runtime) && unix.Access(runtime, unix.W_OK) == nil {
		path = filepath.Join(runtime, "bulkhead")
	}
	if err := os.Mkdir(path, 0o700); err != nil && !errors.Is(err, os.ErrExist) {
		return folder{}, err
	}
	file, err := os.OpenFile(path, os.O_RDONLY|unix.O_DIRECTORY|unix.O_NOFOLLOW, 0)
	if err != nil {
		return folder{}, err
	}
	var status unix.Stat_t
	if err = unix.Fstat(int(file.Fd()), &status); err == nil && (int(status.Uid) != os.Geteuid() || status.Mode&0o077 != 0) {
		err = fmt.Errorf("%s must belong to you and be closed to everyone else, but has owner %d and mode %o", path, status.Uid, status.Mode&0o777)
	}
	if err != nil {
		return folder{}, errors.Join(err, file.Close())
	}
	return folder{file}, nil
}

func (f folder) close() {
	_ = f.file.Close() // It was only read.
}

// socketOf goes through the folder's descriptor. So it is in the folder that was checked, and fits the 108 bytes of a socket's path.
func (f folder) socketOf(pid int) string {
	return fmt.Sprintf("/proc/self/fd/%d/%d%s", f.file.Fd(), pid, extension)
}

// sweep removes the sockets of hosts that were killed, and returns the process ids of the others in order.
func (f folder) sweep() (pids []int) {
	entries, _ := os.ReadDir(filepath.Dir(f.socketOf(0))) // What cannot be listed has no hosts to offer.
	for _, entry := range entries {
		digits, isSocket := strings.CutSuffix(entry.Name(), extension)
		pid, err := strconv.Atoi(digits)
		switch {
		case !isSocket || err != nil || pid <= 0:
		case errors.Is(unix.Kill(pid, 0), unix.ESRCH):
			_ = os.Remove(f.socketOf(pid)) // Another sweep may have come first.
		default:
			pids = append(pids, pid)
		}
	}
	slices.Sort(pids)
	return pids
}

// checkPeer has the kernel say whose process is at the other end.
func checkPeer(connection *net.UnixConn) error {
	raw, err := connection.SyscallConn()
	if err != nil {
		return err
	}
	var peer *unix.Ucred
	controlErr := raw.Control(func(descriptor uintptr) {
		peer, err = unix.GetsockoptUcred(int(descriptor), unix.SOL_SOCKET, unix.SO_PEERCRED)
	})
	if err = errors.Join(controlErr, err); err == nil && int(peer.Uid) != os.Geteuid() {
		err = fmt.Errorf("the other end belongs to the user %d", peer.Uid)
	}
	return err
}
