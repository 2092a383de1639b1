// Package differential holds only tests. They run the same programs in our Lua
// and in the reference interpreter, lua5.4, and compare what each prints and raises.
//
// In testdata, a .lua file holds programs, each begun by a line "--- its name",
// and a .calls file holds one expression a line, whose values are printed.
// The rest are generated from a seed; -seed and -rounds try other and more.
package differential
