// Package plugins holds the engine's own plugins to package conformance. It consists of tests.
package plugins
