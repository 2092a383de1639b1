// Package windowtest holds the tests that drive the editor's real window under Xvfb, with
// real keys and a real pointer. It does not link ImGui: it builds and runs the programs.
//
// A test finds widgets by the names that panels give them with Mark, and waits for the
// facts that they publish with Fact. When BULKHEAD_TEST_SHOTS names a folder, shot writes
// pictures of the screen there, as does every test that fails.
package windowtest
