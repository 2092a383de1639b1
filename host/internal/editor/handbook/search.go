package handbook

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

const (
	mostHits = 100
	// An excerpt has so many words before the match, and so many in all.
	wordsBefore, wordsInExcerpt = 3, 14
)

// section is a heading, and what follows it up to the next.
type section struct {
	Spot
	title, body string
}

// Hit is a section that a search found.
type Hit struct {
	Spot
	Title, Excerpt string
	score          int
}

func (b *Book) index(page int) {
	for number, each := range b.Pages[page].blocks {
		if each.kind == heading || number == 0 {
			b.sections = append(b.sections, section{Spot: Spot{page, number}, title: each.text()})
		} else {
			b.sections[len(b.sections)-1].body += each.text() + " "
		}
	}
}

// Search returns the sections that have every word of a query, in any case. Those with it in their heading come first.
func (b *Book) Search(query string) []Hit {
	words := strings.Fields(query)
	var hits []Hit
	for index := range b.sections {
		each := &b.sections[index]
		if score := each.score(words, b.Pages[each.Page].Title); score > 0 {
			hits = append(hits, Hit{each.Spot, each.title, each.body, score})
		}
	}
	slices.SortStableFunc(hits, func(a, b Hit) int { return cmp.Compare(b.score, a.score) })
	hits = hits[:min(len(hits), mostHits)]
	for index := range hits {
		hits[index].Excerpt = excerpt(hits[index].Excerpt, words[0])
	}
	return hits
}

// score is 0 unless each word is in the section or in its page's title, and one at least in the section.
func (s *section) score(words []string, pageTitle string) (total int) {
	name, _, _ := strings.Cut(s.title, "(")
	for _, word := range words {
		switch mentions := count(s.title, word) + count(s.body, word); {
		case strings.EqualFold(word, name), strings.EqualFold(word, name[strings.LastIndexAny(name, ".:")+1:]):
			total += 100
		case count(name, word) > 0:
			total += 20
		case mentions > 0:
			total += min(mentions, 10)
		case count(pageTitle, word) == 0:
			return 0
		}
	}
	return total
}

// count returns how often a word starts, in any case, where a word of the text does: "at" is in "lookAt" and not in "cat".
func count(text, word string) (times int) {
	var previous rune
	for offset, character := range text {
		isStart := !unicode.IsLetter(previous) || !unicode.IsLetter(character) || unicode.IsUpper(character)
		if isStart && offset+len(word) <= len(text) && strings.EqualFold(text[offset:offset+len(word)], word) {
			times++
		}
		previous = character
	}
	return times
}

func excerpt(body, sought string) string {
	words := strings.Fields(body)
	first := max(0, slices.IndexFunc(words, func(word string) bool { return count(word, sought) > 0 })-wordsBefore)
	return strings.Join(words[first:min(len(words), first+wordsInExcerpt)], " ")
}
