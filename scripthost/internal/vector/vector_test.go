package vector

import (
	"testing"
	"unsafe"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/object"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

func TestASumIsOneSmallAllocation(t *testing.T) {
	for _, fast := range []bool{false, true} {
		maker := NewMaker(fast)
		left, right := maker.New(geom.V(1, 2, 3)), maker.New(geom.V(4, 5, 6))
		var sum lua.LValue
		allocations := testing.AllocsPerRun(100, func() { sum = maker.Class.Operations[object.Add](left, right) })
		if components, _ := Of(sum); allocations != 1 || components != geom.V(5, 7, 9) {
			t.Errorf("fast=%v: %v takes %v allocations", fast, sum, allocations)
		}
	}
	if fast, exact := unsafe.Sizeof(Fast{}), unsafe.Sizeof(Vec3{}); fast > 24 || exact > 32 {
		t.Errorf("a fast vector takes %d bytes and an exact one %d", fast, exact)
	}
}
