package weburl

// For the tests that import the drop-in, and so cannot be in this package.
var (
	AddInputsAndBases = addInputsAndBases
	ParseChecked      = parseChecked
	RandomText        = randomText
)
