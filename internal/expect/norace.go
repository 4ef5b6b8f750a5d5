//go:build !race

package expect

const raceEnabled = false
