//go:build race

package expect

const raceEnabled = true
