package core

// IsTypo reports whether typed is word with one letter added, dropped or changed, or with two swapped.
func IsTypo(typed, word string) bool {
	for typed != "" && word != "" && typed[0] == word[0] {
		typed, word = typed[1:], word[1:]
	}
	for typed != "" && word != "" && typed[len(typed)-1] == word[len(word)-1] {
		typed, word = typed[:len(typed)-1], word[:len(word)-1]
	}
	swapped := len(typed) == 2 && len(word) == 2 && typed[0] == word[1] && typed[1] == word[0]
	return swapped || max(len(typed), len(word)) == 1
}
