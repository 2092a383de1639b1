package e2e_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// sine returns a 16-bit mono WAV of a tone at half of full scale.
func sine(hertz, seconds float64) string {
	const rate = 22050
	samples := make([]int16, int(seconds*rate))
	for index := range samples {
		samples[index] = int16(16384 * math.Sin(2*math.Pi*hertz*float64(index)/rate))
	}
	file := []byte("RIFF\xff\xff\xff\x7fWAVEfmt ")
	for _, part := range []any{uint32(16), []uint16{1, 1}, []uint32{rate, 2 * rate}, []uint16{2, 16}, []byte("data"), uint32(2 * len(samples)), samples} {
		file, _ = binary.Append(file, binary.LittleEndian, part)
	}
	return string(file)
}

func vorbis(t *testing.T, wave string) string {
	command := exec.Command("oggenc", "--quiet", "-")
	command.Stdin = strings.NewReader(wave)
	encoded, err := command.Output()
	if err != nil {
		t.Fatalf("oggenc, of the package vorbis-tools: %v", err)
	}
	return string(encoded)
}

const tapeRate = 44100

// recordInto has OpenAL write a WAV in place of playing. With no folder for that, it finds no device.
func (d *desktop) recordInto(tape string) {
	config := filepath.Join(d.t.TempDir(), "alsoft.conf")
	text := "[general]\ndrivers=wave\nchannels=stereo\nsample-type=int16\nfrequency=44100\n[wave]\nfile=" + tape + "\n"
	if err := os.WriteFile(config, []byte(text), 0o666); err != nil {
		d.t.Fatal(err)
	}
	d.env = append(d.env, "ALSOFT_CONF="+config, "ALSOFT_DRIVERS=wave")
}

// loudest returns the greatest amplitude that a tone has in each channel of a tape, over any fortieth of a second.
func loudest(tape string, hertz float64) (peaks [2]float64) {
	const span = tapeRate / 40
	file, _ := os.ReadFile(tape)
	_, data, _ := bytes.Cut(file, []byte("data"))
	for ; len(data) > 4+4*span; data = data[4*span:] {
		for channel := range peaks {
			var sines, cosines float64
			for index := range span {
				sample := float64(int16(binary.LittleEndian.Uint16(data[4+4*index+2*channel:]))) / (1 << 15)
				sin, cos := math.Sincos(2 * math.Pi * hertz * float64(index) / tapeRate)
				sines, cosines = sines+sample*sin, cosines+sample*cos
			}
			peaks[channel] = max(peaks[channel], 2*math.Hypot(sines, cosines)/span)
		}
	}
	return peaks
}

func TestSoundsReachOpenALAtTheirPitchAndGainAndOutliveTheSpeaker(t *testing.T) {
	folder := newProject(t, map[string]string{
		"a.wav": sine(400, 1), "b.ogg": vorbis(t, sine(1200, 1)), "long.ogg": vorbis(t, sine(2000, 30)),
		"scripts/main.lua": `
		function start()
			audio.play("a.wav", { loop = true, pitch = 2, pan = -1, volume = 0.5 })
			audio.play("b.ogg", 4, 0, 0, { loop = true })
			audio.playMusic("long.ogg"):seek(29.9)
			audio.setMusicVolume(0.25)
			log("ready")
		end`})
	tape := filepath.Join(t.TempDir(), "tape.wav")
	desktop := newDesktop(t)
	desktop.recordInto(tape)
	playing := desktop.play(folder)
	listen := func() {
		tones := map[float64][2]float64{400: {0, 0}, 800: {0.25, 0}, 1200: {0.039, 0.25}, 2000: {0.125, 0.125}}
		// Each sound begins when its own file is ready.
		for hertz, want := range tones {
			eventually(t, fmt.Sprintf("a second of sound had %v Hz at %v", hertz, want), func() bool {
				status, err := os.Stat(tape)
				got := loudest(tape, hertz)
				return err == nil && status.Size() > 4*tapeRate && got[0] > want[0]-0.02 && got[1] > want[1]-0.02
			})
		}
		for hertz, want := range tones {
			if got := loudest(tape, hertz); math.Abs(got[0]-want[0]) > 0.04 || math.Abs(got[1]-want[1]) > 0.04 {
				t.Errorf("%v Hz is at %v, want %v", hertz, got, want)
			}
		}
	}
	listen()
	if err := os.Remove(tape); err != nil {
		t.Fatal(err)
	}
	playing.signal(playing.child("bulkhead-speaker"), syscall.SIGKILL)
	playing.await("sound was lost")
	listen()
	if status := playing.end(syscall.SIGINT); status != 0 {
		t.Fatalf("exit status %d", status)
	}
}

func TestWithNoSoundDeviceTheGameRunsSilent(t *testing.T) {
	folder := newProject(t, map[string]string{"a.wav": sine(400, 0.2), "scripts/main.lua": `
		local sound
		function start() log("ready") end
		function update()
			if input.pressed("a") then sound = audio.play("a.wav") audio.playMusic("a.wav") end
			if input.pressed("b") then sound = audio.play("a.wav") armed = true end
			if armed and not sound:isPlaying() then log("it ended") app.quit() end
		end`})
	desktop := newDesktop(t)
	desktop.recordInto(filepath.Join(t.TempDir(), "missing", "tape.wav"))
	playing := desktop.play(folder)
	desktop.xdotool("key", "a")
	playing.await("no sound device")
	desktop.xdotool("key", "b")
	playing.await("it ended")
	if status := playing.end(0); status != 0 {
		t.Fatalf("exit status %d", status)
	}
}

func TestAScriptSetsTheWindowsTitleSizeAndPace(t *testing.T) {
	folder := newProject(t, map[string]string{
		"project.toml": "name = 'Game'\nentry_scene = 'scenes/main.scene.json'\n[window]\ntitle = 'First'\nwidth = 200\nheight = 100\nvsync = false",
		"scripts/main.lua": `
		local played, last, frames = 0
		function update(_, dt)
			local size = table.concat({ camera.screenSize() }, "x") .. " of " .. table.concat({ app.size() }, "x")
			if size ~= last then last = size log(size) end
			if input.pressed("s") then app.setSize(300, 150) app.setTitle("Zweite Übung") end
			if input.pressed("f") then app.setFullscreen(not app.isFullscreen()) end
			if input.pressed("c") then app.setFrameCap(10) frames = 0 end
			if frames then
				frames += 1
				-- A frame makes up for the one before it having overslept, so only their sum is sure.
				if frames > 2 then played += dt end
				if frames == 8 then log("capped", played >= 0.5) end
			end
		end`})
	desktop := newDesktop(t)
	playing := startHost(t, desktop.env, "play", folder)
	playing.await("200x100 of 200x100")
	desktop.xdotool("search", "--sync", "--onlyvisible", "--name", "First", "windowfocus", "--sync", "%1", "key", "s")
	playing.await("300x150 of 300x150")
	desktop.xdotool("search", "--sync", "--name", "Zweite", "windowsize", "%1", "240", "120")
	playing.await("240x120 of 240x120")
	desktop.xdotool("key", "f")
	playing.await("640x480 of 240x120")
	desktop.xdotool("key", "f")
	playing.await("240x120 of 240x120")
	desktop.xdotool("search", "--name", "Zweite", "windowfocus", "--sync", "%1", "key", "c")
	playing.await("capped true")
}
