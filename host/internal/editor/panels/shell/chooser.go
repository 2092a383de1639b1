package shell

import (
	"cmp"
	"os"
	"path"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/browse"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/panel"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
)

// chooser is a dialog that picks a file.
type chooser struct {
	panel.FileChoice
	shell   *shell
	browser browse.Browser
	// top is put before the browser's paths.
	top     string
	problem error
	// refocus gives the keyboard back to the name's field.
	refocus bool
}

func (s *shell) Choose(choice panel.FileChoice) {
	c := &chooser{FileChoice: choice, shell: s, refocus: true}
	c.browser = browse.Browser{Tree: s.editor.Project.Tree(), Suffixes: choice.Suffixes, New: choice.New}
	if choice.Anywhere {
		c.browser.Tree, c.top = os.DirFS("/"), "/"
		c.Folder = cmp.Or(c.Folder, s.editor.Project.Dir)
	}
	c.browser.Start(c.Folder)
	s.dialogs = append(s.dialogs, c)
	s.Animate()
}

func (c *chooser) draw(first bool) (done bool) {
	kit := c.shell.kit
	c.shell.dialogTitle(c.Title)
	imgui.BeginDisabledV(c.browser.Folder == ".")
	if kit.Button("Up") {
		c.pick("..")
	}
	imgui.EndDisabled()
	imgui.SameLine()
	ui.Text(ui.Dim, path.Join(cmp.Or(c.top, c.shell.editor.Project.Config.Name), c.browser.Folder))
	if opened := c.drawEntries(); opened != "" {
		done = c.pick(opened)
	}
	if c.refocus {
		imgui.SetKeyboardFocusHere()
	}
	c.refocus = false
	imgui.SetNextItemWidth(ui.Fill)
	imgui.InputTextWithHint("##name", "Name or path", &c.Name, imgui.InputTextFlagsAutoSelectAll, nil)
	if c.problem != nil {
		ui.Wrapped(ui.Bad, c.problem.Error())
		kit.Fact("problem", c.problem)
	}
	pressed := c.shell.dialogButtons(cmp.Or(c.Verb, "Choose"))
	if pressed == 0 || !first && enterPressed() {
		return c.pick(c.Name)
	}
	return done || pressed > 0
}

// drawEntries returns the name of one that was clicked twice, or "".
func (c *chooser) drawEntries() (opened string) {
	kit := c.shell.kit
	imgui.PushStyleColorVec4(imgui.ColChildBg, ui.Well.Vec4())
	imgui.BeginChildStrV("in "+ui.Label(c.browser.Folder), imgui.Vec2{Y: min(kit.Px(260), imgui.MainViewport().Size().Y/3)}, imgui.ChildFlagsAlwaysUseWindowPadding, 0)
	imgui.PopStyleColor()
	defer imgui.EndChild()
	if len(c.browser.Entries) == 0 {
		ui.Text(ui.Dim, "Nothing here is of the right kind.")
	}
	for index := range kit.Rows(len(c.browser.Entries), imgui.TextLineHeightWithSpacing()) {
		entry, at := c.browser.Entries[index], imgui.CursorScreenPos()
		imgui.PushIDInt(int32(index))
		if imgui.SelectableBoolV("##entry", entry.Name == c.Name, imgui.SelectableFlagsAllowDoubleClick|imgui.SelectableFlagsNoAutoClosePopups, imgui.Vec2{}) {
			if c.Name = entry.Name; imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft) {
				opened = entry.Name
			}
		}
		imgui.PopID()
		kit.Mark("file", entry.Name)
		if entry.Folder {
			ui.Paint(at, ui.Note, entry.Name+"/")
		} else {
			ui.Paint(at, ui.Ink, entry.Name)
		}
	}
	return opened
}

func (c *chooser) pick(typed string) (done bool) {
	file, outcome, err := c.browser.Pick(typed)
	if c.problem, c.refocus = err, true; err != nil {
		return false
	}
	accept := func() { c.Then(c.top + file) }
	switch {
	case outcome == browse.Entered:
		if typed == c.Name {
			c.Name = ""
		}
		return false
	case outcome == browse.Existing && c.New:
		c.shell.Ask(panel.Question{Title: "Replace the file?", Text: c.top + file + " exists already.", Answers: []panel.Answer{{Label: "Replace", Then: accept}}})
	default:
		c.shell.Later(accept)
	}
	return true
}
