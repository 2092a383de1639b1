// Package installtest tests the three ways in which Bulkhead leaves its checkout: a release's tarball, `go install`,
// and an exported game. It follows the tutorial too. When BULKHEAD_TEST_RELEASE names a tarball, that is
// tested and `make dist` is not run.
package installtest
