package item

import "testing"

func FuzzAnItemThatDecodesSurvivesEncoding(f *testing.F) {
	for _, sample := range samples() {
		data, err := Encode(sample)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		read, err := Decode(data)
		if err != nil || read == nil {
			return
		}
		clean, err := Encode(read)
		if err == nil {
			_, err = Decode(clean)
		}
		if err != nil {
			t.Fatalf("%+v does not survive: %v", read, err)
		}
	})
}
