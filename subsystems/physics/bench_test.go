package physics

import (
	"fmt"
	"testing"
)

// BenchmarkPyramid times the first 500 steps of the 1,240-box pyramid.
func BenchmarkPyramid(b *testing.B) {
	const steps = 500
	for _, options := range []Options{{Threads: 1}, {Threads: 2}, {Threads: 1, Portable: true}} {
		b.Run(fmt.Sprintf("threads=%d/portable=%v", options.Threads, options.Portable), func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				world := newBench(b, options)
				top := world.pyramid(15)
				b.StartTimer()
				world.run(steps)
				world.near("the top box's height", top.Pose().Position.Y, 29, 0.1)
				b.ReportMetric(top.Pose().Position.Y, "top-y")
			}
			b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N*steps), "ms/step")
		})
	}
}

// BenchmarkSleepers times a step of 10,000 sleeping balls.
func BenchmarkSleepers(b *testing.B) {
	world, _ := withFloor(b)
	for index := range 10000 {
		world.add(solid(Dynamic, Sphere(0.3)), at(float64(index%100)-49.5, 0.3, float64(index/100)-49.5))
	}
	world.run(60)
	if awake := len(world.Moved()); awake > 0 {
		b.Fatalf("%d bodies are still awake", awake)
	}
	for b.Loop() {
		world.run(1)
	}
}
