package shm

import (
	"errors"
	"fmt"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// NewSocketPair returns two connected sockets that have no name in any file system.
func NewSocketPair() (near, far *os.File, err error) {
	pair, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, nil, fmt.Errorf("creating a socket pair: %w", err)
	}
	return os.NewFile(uintptr(pair[0]), "socket"), os.NewFile(uintptr(pair[1]), "socket"), nil
}

// Inherit adopts a descriptor that this process was started with, and keeps it
// from any program that this process starts in turn.
func Inherit(descriptor int) *os.File {
	unix.CloseOnExec(descriptor)
	return os.NewFile(uintptr(descriptor), "inherited")
}

// SendFiles passes descriptors over a socket without blocking. The sender's stay open.
func SendFiles(socket *os.File, files ...*os.File) error {
	descriptors := make([]int, len(files))
	for index, file := range files {
		descriptors[index] = int(file.Fd())
	}
	return unix.Sendmsg(int(socket.Fd()), []byte{0}, unix.UnixRights(descriptors...), nil, unix.MSG_DONTWAIT|unix.MSG_NOSIGNAL)
}

// ReceiveFiles takes the descriptors of one SendFiles that has already happened.
func ReceiveFiles(socket *os.File, count int) ([]*os.File, error) {
	return receiveFiles(socket, count, unix.MSG_DONTWAIT)
}

// AwaitFiles takes the descriptors of one SendFiles, waiting for as long as the sender lives.
func AwaitFiles(socket *os.File, count int) ([]*os.File, error) {
	for {
		if files, err := receiveFiles(socket, count, 0); !errors.Is(err, unix.EINTR) {
			return files, err
		}
	}
}

func receiveFiles(socket *os.File, count, flags int) ([]*os.File, error) {
	control := make([]byte, unix.CmsgSpace(4*count))
	_, size, _, _, err := unix.Recvmsg(int(socket.Fd()), make([]byte, 1), control, flags|unix.MSG_CMSG_CLOEXEC)
	if err != nil {
		return nil, fmt.Errorf("receiving descriptors: %w", err)
	}
	var files []*os.File
	if messages, _ := unix.ParseSocketControlMessage(control[:size]); len(messages) == 1 {
		descriptors, _ := unix.ParseUnixRights(&messages[0])
		for _, descriptor := range descriptors {
			files = append(files, os.NewFile(uintptr(descriptor), "received"))
		}
	}
	if len(files) != count {
		closeAll(files...)
		return nil, fmt.Errorf("received %d descriptors, expected %d", len(files), count)
	}
	return files, nil
}

// ring wakes the peer. A full or broken socket needs no answer: the peer is
// then already rung, or its end is closed, which sleep reports.
func (l *Link) ring() {
	_ = unix.Sendto(int(l.bell.Fd()), l.chime[:1], unix.MSG_DONTWAIT|unix.MSG_NOSIGNAL, nil)
}

// yield gives the core away without telling Go's scheduler, which is the cheap
// way for a wait that is over in microseconds.
func yield() {
	_, _, _ = unix.RawSyscall(unix.SYS_SCHED_YIELD, 0, 0, 0)
}

// sleep blocks until a bell rings, a peer goes away, a signal arrives or the
// timeout passes.
func sleep(timeout time.Duration, links []*Link) {
	var few [8]unix.PollFd
	polls := few[:0]
	for _, link := range links {
		polls = append(polls, unix.PollFd{Fd: int32(link.bell.Fd()), Events: unix.POLLIN})
	}
	limit := unix.NsecToTimespec(timeout.Nanoseconds())
	if rung, _ := unix.Ppoll(polls, &limit, nil); rung <= 0 {
		return
	}
	for index, link := range links {
		if polls[index].Revents == 0 {
			continue
		}
		// The read cannot block: this process is the socket's only reader.
		heard, err := unix.Read(int(polls[index].Fd), link.chime[:])
		if heard <= 0 && !errors.Is(err, unix.EINTR) {
			link.hungUp = true
		}
	}
}
