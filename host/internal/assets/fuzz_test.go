package assets

import (
	"encoding/json"

	"github.com/go-json-experiment/json/jsontext"
	"strings"
	"testing"
)

func FuzzOnlyJSONIsRead(f *testing.F) {
	f.Add("{\"a\": [1, null, \"é\", {\"b\": -2e3}],\r\n\"c\": true}")
	f.Add("[[[1] 2")
	f.Fuzz(func(t *testing.T, text string) {
		source := jsonReader{Decoder: jsontext.NewDecoder(strings.NewReader(text)), maxValues: 1000}
		if _, err := source.document(); err == nil && !json.Valid([]byte(text)) {
			t.Fatal("accepted text that is not JSON")
		}
	})
}
