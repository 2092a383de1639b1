package model

import (
	"encoding/base64"
	"errors"
	"fmt"
	"net/url"
	"path"
	"strings"

	"github.com/qmuntal/gltf"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// bufferView returns a view's bytes, and its stride or 0.
func (d *decoder) bufferView(index int) (data []byte, stride int, err error) {
	entry, err := pick("buffer view", d.document.BufferViews, index)
	if err != nil {
		return nil, 0, err
	}
	data, err = fetch(&d.buffers, "buffer", d.document.Buffers, entry.Buffer, d.readBuffer)
	if err != nil {
		return nil, 0, err
	}
	if entry.ByteOffset < 0 || entry.ByteLength < 0 || entry.ByteLength > len(data)-entry.ByteOffset {
		return nil, 0, fmt.Errorf("buffer view %d takes %d bytes from byte %d of a buffer of %d", index, entry.ByteLength, entry.ByteOffset, len(data))
	}
	return data[entry.ByteOffset:][:entry.ByteLength], entry.ByteStride, nil
}

func (d *decoder) readBuffer(entry *gltf.Buffer) (data []byte, err error) {
	switch {
	case entry.URI != "":
		data, err = d.readURI(entry.URI)
	case d.binary != nil && entry == d.document.Buffers[0]:
		data = d.binary
	default:
		err = errors.New("it has no uri, and is not the binary chunk of a .glb")
	}
	if err == nil && len(data) < entry.ByteLength {
		err = fmt.Errorf("it is cut short: it holds %d bytes of the %d that its byteLength gives", len(data), entry.ByteLength)
	}
	return data, err
}

// readURI returns the bytes of a data URI, or of a file named from the model's folder.
func (d *decoder) readURI(uri string) ([]byte, error) {
	if rest, isData := strings.CutPrefix(uri, "data:"); isData {
		return decodeData(rest)
	}
	if strings.Contains(uri, "://") {
		return nil, fmt.Errorf("%s is an address; %w", value.String(uri), project.ErrOutside)
	}
	name, err := d.locate(uri)
	// Some exporters do not escape names, so a file may really have a % in its own.
	if unescaped, bad := url.PathUnescape(uri); bad == nil && unescaped != uri && !d.files.Exists(name) {
		name, err = d.locate(unescaped)
	}
	if err != nil {
		return nil, err
	}
	d.sources = append(d.sources, name)
	data, err := d.files.ReadFile(name, int64(d.bytes.limit-d.bytes.spent))
	if err != nil {
		return nil, err
	}
	return data, d.bytes.spend(len(data))
}

// locate returns the project's path for one that starts at the model's folder.
func (d *decoder) locate(relative string) (string, error) {
	slashed := strings.ReplaceAll(relative, `\`, "/")
	if path.IsAbs(slashed) || strings.Index(slashed, ":/") == 1 {
		return project.CleanPath(relative)
	}
	return project.CleanPath(path.Join(path.Dir(d.name), slashed))
}

func decodeData(uri string) ([]byte, error) {
	header, payload, _ := strings.Cut(uri, ",")
	if !strings.HasSuffix(header, ";base64") {
		return nil, fmt.Errorf("its data URI starts with %s; only base64 is accepted", value.String(header))
	}
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(payload, "="))
	if err != nil {
		return nil, fmt.Errorf("its data URI: %w", err)
	}
	return data, nil
}
