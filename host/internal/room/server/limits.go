package server

import "time"

// The limits on joining.
const (
	// helloTime is how long a connection may say nothing. Until it has, it has shown no token.
	helloTime = 5 * time.Second
	// readyTime is how long a player has to read its files and start its plugins.
	readyTime = 2 * time.Minute
	// arrivalBacklog is how many players may wait for the next frame to seat them.
	arrivalBacklog = 64
)

// The limits on what a player sends.
const (
	// messagesPerSecond and messageBurst bound the messages that are heard. The rest wait, in the end on the player's side.
	messagesPerSecond = 120
	messageBurst      = 64
	// longestWait is how many seconds a message waits for a command that may never come.
	longestWait = 1.0
	// longestSilence is how many seconds a player keeps a seat without a command. One who touches nothing still sends them.
	longestSilence = 120
	// A player sends a datagram a tick. One who sends floodRate a second, past a first floodBurst, is dropped.
	floodRate  = 2000
	floodBurst = 4000
)

// The tuning of the buffer of commands, in seconds. It is in ticks wherever it is used.
const (
	// longestBuffer is the most lateness that the buffer adds. More commands than that are merged.
	longestBuffer = 0.25
	// longestRepeat is how long a silent player's keys stay down.
	longestRepeat = 0.25
	// paceEvery is the time between two reports of the buffer's depth, each of which covers the last paceSpans such times.
	// A shorter memory has players run closer to empty, and go without more often.
	paceEvery = 0.2
	paceSpans = 8
)

// The limits on skipping commands' numbers. An honest player who passed them would mispredict until clockDrift had made up for it.
const (
	// firstLeeway is how many seconds of commands a newcomer may skip, and longestLeeway the most that
	// can be saved up, which is longer than a connection outlives a silence.
	firstLeeway   = 2
	longestLeeway = 15
	// clockDrift is how much faster than the server's a player's clock may run for good.
	clockDrift = 0.01
)
