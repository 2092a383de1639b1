package value

import (
	"encoding/json"
	"testing"
)

func FuzzJSONThatReadsSurvivesWriting(f *testing.F) {
	f.Add([]byte(`{"a": [1, -2.5e9, "é\n", true, null], "b": {"c": {}}}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		var read, again Value
		if json.Unmarshal(text, &read) != nil {
			return
		}
		written, err := json.Marshal(read)
		if err == nil {
			err = json.Unmarshal(written, &again)
		}
		if err != nil || !again.Equal(read) {
			t.Fatalf("%v became %v, %v", read, again, err)
		}
	})
}
