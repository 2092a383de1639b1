package handbook

import (
	"cmp"
	"slices"
	"strings"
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
	// lowerTitle and lowerBody are what a search looks in.
	lowerTitle, lowerBody string
}

// Hit is a section that a search found.
type Hit struct {
	Spot
	Title, Excerpt string
	score          int
}

func (b *Book) index(page int) {
	first := len(b.sections)
	for number, each := range b.Pages[page].blocks {
		if each.kind == heading || number == 0 {
			b.sections = append(b.sections, section{Spot: Spot{page, number}, title: each.text()})
		} else {
			b.sections[len(b.sections)-1].body += each.text() + " "
		}
	}
	for number := first; number < len(b.sections); number++ {
		each := &b.sections[number]
		each.lowerTitle, each.lowerBody = strings.ToLower(each.title), strings.ToLower(each.body)
	}
}

// Search returns the sections that have every word of a query, in any case. Those with it in their heading come first.
func (b *Book) Search(query string) []Hit {
	words := strings.Fields(strings.ToLower(query))
	var hits []Hit
	for index := range b.sections {
		each := &b.sections[index]
		if score := each.score(words, strings.ToLower(b.Pages[each.Page].Title)); score > 0 {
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
	name, _, _ := strings.Cut(s.lowerTitle, "(")
	for _, word := range words {
		switch {
		case word == name, word == name[strings.LastIndexAny(name, ".:")+1:]:
			total += 100
		case strings.Contains(name, word):
			total += 20
		case strings.Contains(s.lowerTitle, word), strings.Contains(s.lowerBody, word):
			total += 1 + min(strings.Count(s.lowerBody, word), 10)
		case !strings.Contains(pageTitle, word):
			return 0
		}
	}
	return total
}

func excerpt(body, sought string) string {
	words := strings.Fields(body)
	first := max(0, slices.IndexFunc(words, func(word string) bool { return strings.Contains(strings.ToLower(word), sought) })-wordsBefore)
	return strings.Join(words[first:min(len(words), first+wordsInExcerpt)], " ")
}
