// Package formats holds one stored file of every format, and the tests that each still opens. The files in
// testdata/N are as format N was first written, and are never made again: a new format gets a new folder.
package formats
