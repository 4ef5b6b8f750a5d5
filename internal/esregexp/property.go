package esregexp

import (
	"strings"
	"unicode"
)

const (
	digits    = "0123456789"
	capitals  = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	smalls    = "abcdefghijklmnopqrstuvwxyz"
	wordBytes = digits + capitals + smalls + "_"
	spaces    = "\t\n\v\f\r "
	symbols   = "!\"#$%&'()*+,-./:;<=>?@[\\]^`{|}~"
)

// binaryProperties has the ASCII members of each property that ECMAScript knows, by its names.
// https://tc39.es/ecma262/#table-binary-unicode-properties
var binaryProperties = map[string]string{
	"ASCII Any Assigned Grapheme_Base Gr_Base": wordBytes + symbols + " ", // and controls, which no text has
	"ASCII_Hex_Digit AHex Hex_Digit Hex":       digits + "ABCDEFabcdef",
	"ID_Continue IDC XID_Continue XIDC":        wordBytes,
	"Bidi_Mirrored Bidi_M":                     "()<>[]{}",
	"Case_Ignorable CI":                        "'.:^`",
	"Dash":                                     "-",
	"Diacritic Dia":                            "^`",
	"Emoji Emoji_Component EComp":              digits + "#*",
	"Math":                                     "+<=>^|~",
	"Pattern_Syntax Pat_Syn":                   symbols,
	"Quotation_Mark QMark":                     `"'`,
	"Sentence_Terminal STerm":                  "!.?",
	"Soft_Dotted SD":                           "ij",
	"Terminal_Punctuation Term":                "!,.:;?",

	"Pattern_White_Space Pat_WS White_Space WSpace space":                             spaces,
	"Alphabetic Alpha Cased Changes_When_Casemapped CWCM ID_Start IDS XID_Start XIDS": capitals + smalls,
	"Lowercase Lower Changes_When_Titlecased CWT Changes_When_Uppercased CWU":         smalls,
	"Uppercase Upper Changes_When_Casefolded CWCF Changes_When_Lowercased CWL":        capitals,
	"Changes_When_NFKC_Casefolded CWKCF":                                              capitals,
}

// These have no member in ASCII.
const (
	otherProperties = `
		Bidi_Control Bidi_C Default_Ignorable_Code_Point DI Deprecated Dep Emoji_Modifier EMod
		Emoji_Modifier_Base EBase Emoji_Presentation EPres Extended_Pictographic ExtPict Extender Ext
		Grapheme_Extend Gr_Ext IDS_Binary_Operator IDSB IDS_Trinary_Operator IDST Ideographic Ideo
		Join_Control Join_C Logical_Order_Exception LOE Noncharacter_Code_Point NChar Radical
		Regional_Indicator RI Unified_Ideograph UIdeo Variation_Selector VS`

	propertiesOfStrings = `
		Basic_Emoji Emoji_Keycap_Sequence RGI_Emoji RGI_Emoji_Flag_Sequence RGI_Emoji_Modifier_Sequence
		RGI_Emoji_Tag_Sequence RGI_Emoji_ZWJ_Sequence`

	// Package unicode has the long names of scripts, but not their codes.
	otherScripts = `
		Adlm Aghb Ahom Arab Armi Armn Avst Bali Bamu Bass Batk Beng Berf Bhks Bopo Brah Brai Bugi Buhd Cakm
		Cans Cari Cham Cher Chrs Copt Cpmn Cprt Cyrl Deva Diak Dogr Dsrt Dupl Egyp Elba Elym Ethi Gara Geor
		Glag Gong Gonm Goth Gran Grek Gujr Gukh Guru Hang Hani Hano Hatr Hebr Hira Hluw Hmng Hmnp Hung Ital
		Java Kali Kana Kawi Khar Khmr Khoj Kits Knda Krai Kthi Lana Laoo Lepc Limb Lina Linb Lisu Lyci Lydi
		Mahj Maka Mand Mani Marc Medf Mend Merc Mero Miao Mlym Modi Mong Mroo Mtei Mult Mymr Nagm Nand Narb
		Nbat Newa Nkoo Nshu Ogam Olck Onao Orkh Orya Osge Osma Ougr Palm Pauc Perm Phag Phli Phlp Phnx Plrd
		Prti Qaac Qaai Rjng Rohg Runr Samr Sarb Saur Sgnw Shaw Shrd Sidd Sidt Sind Sinh Sogd Sogo Sora Soyo
		Sund Sunu Sylo Syrc Tagb Takr Tale Talu Taml Tang Tavt Tayo Telu Tfng Tglg Thaa Thai Tibt Tirh Tnsa
		Todr Tols Toto Tutg Ugar Vaii Vith Wara Wcho Xpeo Xsux Yezi Yiii Zanb Zinh Zzzz Unknown`
)

// listHas reports whether name is one of the words of a list.
func listHas(list, name string) bool {
	for word := range strings.FieldsSeq(list) {
		if word == name {
			return true
		}
	}
	return false
}

// property returns the class for the text between the braces of \p{…}.
func property(text string) (set class, ok bool) {
	name, value, hasValue := strings.Cut(text, "=")
	switch {
	case hasValue && listHas("General_Category gc", name):
		return category(value)
	case hasValue && listHas("Script sc Script_Extensions scx", name):
		return script(value)
	}
	for names, members := range binaryProperties {
		if listHas(names, text) {
			return class{chars: setOf(members)}, true
		}
	}
	switch {
	case listHas(propertiesOfStrings, text):
		return class{hasStrings: true}, true
	case listHas(otherProperties, text):
		return class{}, true
	}
	return category(text)
}

func category(name string) (set class, ok bool) {
	if short, isAlias := unicode.CategoryAliases[name]; isAlias {
		name = short
	}
	table, ok := unicode.Categories[name]
	for c := byte(0); ok && c <= unicode.MaxASCII; c++ {
		if unicode.Is(table, rune(c)) {
			set.chars.add(c)
		}
	}
	return set, ok
}

func script(name string) (set class, ok bool) {
	switch name {
	case "Latin", "Latn":
		return class{chars: setOf(capitals + smalls)}, true
	case "Common", "Zyyy":
		return class{chars: setOf(capitals + smalls).complement()}, true
	}
	return class{}, unicode.Scripts[name] != nil || listHas(otherScripts, name)
}
