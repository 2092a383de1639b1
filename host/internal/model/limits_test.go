package model

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"strings"
	"testing"
)

func TestAnImageMayBeAsLongAsTheLimitAndNoLonger(t *testing.T) {
	decode := func(width, height int) error {
		var file bytes.Buffer
		if err := png.Encode(&file, image.NewGray(image.Rect(0, 0, width, height))); err != nil {
			t.Fatal(err)
		}
		_, err := newDecoder(nil, "a.png").decodeImage(file.Bytes())
		return err
	}
	if err := errors.Join(decode(16384, 1), decode(1, 16384)); err != nil {
		t.Error(err)
	}
	for _, err := range []error{decode(16385, 1), decode(1, 16385)} {
		if err == nil || !strings.Contains(err.Error(), "limit of 16384 pixels") {
			t.Errorf("one pixel more gives %v", err)
		}
	}
}
