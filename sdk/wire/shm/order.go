//go:build !race

package shm

func noteOrder() {}
