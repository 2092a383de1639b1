package sdktest

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/bulkhead-engine/bulkhead/sdk/item"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/control"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/shm"
)

// Time is counted by waits of pollTime, so that a pause at a breakpoint is not taken for a hang.
const pollTime = 10 * time.Millisecond

// process is one life of the plugin in a slot.
type process struct {
	game        *Game
	slot        Slot
	description control.Description
	connection  control.Connection
	stop        func(joined bool)
	joined      bool
	stderr      *output
	// host carries what the host would send, and client what a script or another plugin would.
	host, client *shm.Link
	courier      *os.File
	items        map[string][]byte
	orphans      []wire.Notice
	records      map[string]wire.Record
	// rests holds, for each phase, the world's revision up to which the plugin sleeps.
	rests [wire.PhaseCount]uint64
	// vacant marks the rests that end when a node is added or its record changes.
	vacant  [wire.PhaseCount]bool
	rosters [wire.PhaseCount]uint64
}

// output keeps the start of what a plugin prints.
type output struct {
	mutex sync.Mutex
	text  strings.Builder
}

func (o *output) Write(data []byte) (int, error) {
	const limit = 1 << 20
	o.mutex.Lock()
	defer o.mutex.Unlock()
	o.text.Write(data[:min(len(data), limit-o.text.Len())])
	return len(data), nil
}

func (o *output) String() string {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	return o.text.String()
}

// launch starts the program and hears what it declares.
func (p *process) launch() error {
	p.stderr = new(output)
	pair, pairErr := shm.NewPair(p.slot.Name)
	defer func() { pair.Close() }()
	courier, farCourier, courierErr := shm.NewSocketPair()
	desk, farDesk, deskErr := shm.NewSocketPair()
	defer closeAll(farCourier, farDesk)
	p.courier, p.items = courier, map[string][]byte{}
	err := errors.Join(pairErr, courierErr, deskErr)
	if err != nil {
		return err
	}
	go control.NewDesk(desk).Attend(control.Stock{Mesh: p.game.setup.mesh, File: p.game.setup.file})
	if p.host, err = shm.Open(&pair.Near); err != nil {
		return err
	}
	files := append(control.Descriptors(p.game.world.segment, farCourier, pair.Far), farDesk)
	if p.connection, p.stop, err = p.slot.Program.launch(files, p.stderr, max(p.game.setup.Timeout, standardTimeout)); err != nil {
		return err
	}
	if p.description, err = ask[control.Description](p, control.MethodDescribe, control.Empty{}); err != nil {
		return err
	}
	return p.description.Manifest.Validate()
}

func (p *process) configure() error {
	setup := &p.game.setup
	configuration := control.Configuration{
		Slot: p.slot.Name, Options: Value(p.slot.Options), Seed: setup.Seed, Layers: setup.Layers, Components: p.game.components,
	}
	if _, err := ask[control.Empty](p, control.MethodConfigure, configuration); err != nil {
		return err
	}
	p.joined = true
	if err := p.restore(); err != nil {
		return err
	}
	pair, err := shm.NewPair("test-" + p.slot.Name)
	if err != nil {
		return err
	}
	defer func() { pair.Close() }()
	if err := p.attach(pair.Far, ""); err != nil {
		return err
	}
	p.client, err = shm.Open(&pair.Near)
	return err
}

func (p *process) attach(end shm.End, slot string) error {
	if err := shm.SendFiles(p.courier, end.Files()...); err != nil {
		return err
	}
	return p.tell(wire.Attach{Slot: slot}.Encode(&p.game.encoder))
}

func ask[Response, Request any](p *process, method string, request Request) (Response, error) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	timeout := p.game.setup.Timeout
	go func() {
		for waited := time.Duration(0); waited < timeout && ctx.Err() == nil; waited += pollTime {
			time.Sleep(pollTime)
		}
		cancel()
	}()
	response, err := control.Call[Response](ctx, p.connection, method, request)
	if err != nil && ctx.Err() != nil {
		// The plugin may still be using its files.
		p.joined = true
		err = fmt.Errorf("it did not answer within %s", timeout)
	}
	return response, err
}

// exchange sends a request and waits for its answer, taking the items and records that come ahead of it.
func (p *process) exchange(link *shm.Link, request []byte) ([]byte, error) {
	err := link.Send(request)
	for waited := time.Duration(0); err == nil && waited < p.game.setup.Timeout; {
		began := time.Now()
		shm.Wait(pollTime, link)
		waited += min(time.Since(began), 2*pollTime)
		if !link.Ready() {
			continue
		}
		message, takeErr := link.Take()
		kind, body := wire.Open(message)
		switch kind {
		case wire.KindPublish:
			err = p.takeNotices(&body)
		case wire.KindKeep:
			err = p.takeChanges(&body)
		default:
			return message, takeErr
		}
		if err == nil {
			err = link.Send(wire.Reply{}.Encode(&p.game.encoder))
		}
	}
	if err == nil {
		err = fmt.Errorf("it did not answer within %s", p.game.setup.Timeout)
	}
	return nil, err
}

func (p *process) request(link *shm.Link, request []byte) (wire.Reply, error) {
	message, err := p.exchange(link, request)
	if err != nil {
		return wire.Reply{}, err
	}
	return wire.ParseReply(message)
}

// tell makes a request that must not be refused.
func (p *process) tell(request []byte) error {
	reply, err := p.request(p.host, request)
	if err == nil {
		_, err = reply.Unpack()
	}
	return err
}

func (p *process) takeNotices(body *wire.Decoder) error {
	notices, err := wire.DecodeNotices(body)
	if err != nil {
		return err
	}
	for _, notice := range notices {
		shared := p.shares(notice.Key)
		delete(p.items, notice.Key)
		if len(notice.Data) > 0 {
			if _, err := item.Decode(notice.Data); err != nil {
				return fmt.Errorf("the item %q: %w", notice.Key, err)
			}
			p.items[notice.Key] = notice.Data
		}
		if shared || p.shares(notice.Key) {
			p.game.news = append(p.game.news, wire.Notice{Slot: p.slot.Name, Key: notice.Key, Data: notice.Data})
		}
	}
	return nil
}

// shares reports whether a key holds an item that goes to subscribers.
func (p *process) shares(key string) bool {
	held, err := item.Decode(p.items[key])
	return err == nil && !item.Drawn(held)
}

func (p *process) close() {
	if p.stop != nil {
		p.stop(p.joined)
	}
	for _, link := range []*shm.Link{p.host, p.client} {
		if link != nil {
			link.Close()
		}
	}
	closeAll(p.courier)
	p.stop, p.host, p.client = nil, nil, nil
}

// blame is explain with the slot's name.
func (p *process) blame(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("the plugin in the slot %s: %w", p.slot.Name, p.explain(err))
}

// explain ends the plugin, and adds what it printed to an error.
func (p *process) explain(err error) error {
	p.close()
	if errors.Is(err, shm.ErrClosed) {
		err = errors.New(strings.Replace(err.Error(), shm.ErrClosed.Error(), "it ended", 1))
	}
	if printed := strings.TrimSpace(p.stderr.String()); printed != "" {
		return fmt.Errorf("%w\n%s", err, printed)
	}
	return err
}

func (s *Setup) mesh(path string) control.Mesh {
	mesh := s.Meshes[path]
	if mesh == nil {
		return control.Mesh{Error: fmt.Sprintf("%q is not among the test's meshes", path)}
	}
	return control.Mesh{Positions: mesh.Positions, Indices: mesh.Indices, Materials: mesh.Materials}
}

func (s *Setup) file(path string) ([]byte, error) {
	if s.Files == nil {
		return nil, &fs.PathError{Op: "open", Path: path, Err: fs.ErrNotExist}
	}
	return fs.ReadFile(s.Files, path)
}
