package packet

import (
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// The limits on what scripts send each other.
const (
	MaxNameBytes    = 64
	MaxPayloadBytes = 1 << 10
	MaxPayloadDepth = 4
)

// Topic says what a Message is.
type Topic uint8

// The topics.
const (
	// TopicAction and TopicPreset go to the server, TopicEvent and TopicPreset to players, and TopicCall both ways.
	TopicAction Topic = iota + 1
	TopicEvent
	TopicCall
	TopicPreset
	// TopicFact tells players of a state, or of who controls what. Name says which, and Node or Player whose.
	TopicFact
	// TopicGroup switches the script group Name on or off.
	TopicGroup
	// TopicShot tells players of a shot or a hit, packed into Data.
	TopicShot
	// TopicOversize tells the server that the action Name was too large to send.
	TopicOversize
	topicCount
)

// FromPlayers reports whether a player may send messages of the topic.
func (t Topic) FromPlayers() bool {
	return t == TopicAction || t == TopicCall || t == TopicPreset || t == TopicOversize
}

// Message is anything that must arrive, and is not the tree of nodes.
type Message struct {
	Topic  Topic
	Name   string
	Player string
	Node   value.Node
	// Number, from a player, is the command that the message waits for, or 0.
	Number uint64
	Data   value.Value
}

func (m *Message) write(e *wire.Encoder) {
	e.Begin(kindMessage).Uint(uint64(m.Topic))
	e.String(m.Name)
	e.String(m.Player)
	writeNode(e, m.Node)
	e.Uint(m.Number)
	e.Value(m.Data)
}

func (m *Message) read(d *wire.Decoder) {
	topic := d.Uint()
	require(d, topic > 0 && topic < uint64(topicCount))
	*m = Message{Topic: Topic(topic), Name: d.String(), Player: d.String(), Node: readNode(d), Number: d.Uint(), Data: d.Value()}
}

// CheckPayload returns an error unless scripts may send each other this name and data.
func CheckPayload(name string, data value.Value) error {
	if name == "" || len(name) > MaxNameBytes || !utf8.ValidString(name) {
		return fmt.Errorf("the name is not accepted; it takes 1 to %d bytes of UTF-8", MaxNameBytes)
	}
	return CheckData(data, MaxPayloadDepth, MaxPayloadBytes)
}

// CheckData returns an error unless a value is plain data within the limits.
func CheckData(data value.Value, depth, bytes int) error {
	if depthOf(data) > depth {
		return fmt.Errorf("the data nests deeper than the limit of %d tables", depth)
	}
	var encoder wire.Encoder
	if encoder.Value(data); len(encoder.Bytes()) > bytes {
		return fmt.Errorf("the data takes %d bytes, over the limit of %d", len(encoder.Bytes()), bytes)
	}
	return checkLeaves(data)
}

func depthOf(data value.Value) int {
	if kind := data.Kind(); kind != value.KindList && kind != value.KindTable {
		return 0
	}
	below := 0
	for _, item := range data.Items() {
		below = max(below, depthOf(item))
	}
	for _, item := range data.Entries() {
		below = max(below, depthOf(item))
	}
	return below + 1
}

func checkLeaves(data value.Value) error {
	if kind := data.Kind(); kind == value.KindNode || kind == value.KindFunction {
		return errors.New("the data holds a node or a function; send an object's id in its place")
	}
	if !geom.Sane(data.Number()) || !data.Vector().Sane() {
		return errors.New("the data holds a number that is not finite or is out of range")
	}
	for _, item := range data.Items() {
		if err := checkLeaves(item); err != nil {
			return err
		}
	}
	for key, item := range data.Entries() {
		if err := checkLeaves(value.List(key, item)); err != nil {
			return err
		}
	}
	return nil
}
