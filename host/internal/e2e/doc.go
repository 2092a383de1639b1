// Package e2e holds the tests that run the real binaries. Most are testscript
// files in testdata/script; those that send signals or keys are Go.
package e2e
