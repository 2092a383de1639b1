//go:build !linux

package workers

func yieldToKernel() {}
