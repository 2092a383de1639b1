package pattern

import (
	"strings"
	"testing"
)

func TestFindGivesTheMatchAndItsCaptures(t *testing.T) {
	for _, example := range []struct{ pattern, subject, want string }{
		{"%d+", "ab 123 c", "123"},
		{"(%a+)=(.-);", "x key=a;b;", "key=a;|key|a"},
		{"^(a*)(a?)(a+)$", "aaaa", "aaaa|aaa||a"},
		{"((.)%2)", "abccd", "cc|cc|c"},
		{"%b()", "f((a)b) c)", "((a)b)"},
		{"%f[%w]%w+%f[%W]", "  two words", "two"},
		{"[]%-^]+", "a]-^b", "]-^"},
		{"[^%s\x80-\xff]+", "\xc3\xa9 ok", "ok"},
		{"a$b", "a$b", "a$b"},
	} {
		matcher, compiled := Matcher{Poll: func() {}}, Compile(example.pattern)
		match, found, err := matcher.Find(compiled, example.subject, 0, -1)
		got := example.subject[match.Start:match.End]
		for _, span := range matcher.Captures[:len(compiled.Captures)] {
			got += "|" + example.subject[span.Start:span.End]
		}
		if !found || err != nil || got != example.want {
			t.Errorf("%q in %q gives %q, %t, %v; want %q", example.pattern, example.subject, got, found, err, example.want)
		}
	}
}

func TestAMalformedPartIsAnErrorOnlyWhenReached(t *testing.T) {
	matcher, compiled := Matcher{Poll: func() {}}, Compile("a[")
	if _, found, err := matcher.Find(compiled, "b", 0, -1); found || err != nil {
		t.Errorf("before the bad part: %t, %v", found, err)
	}
	if _, _, err := matcher.Find(compiled, "a", 0, -1); err == nil || !strings.Contains(err.Error(), "missing ']'") {
		t.Errorf("at the bad part: %v", err)
	}
}

func TestALongSubjectCostsNoMemory(t *testing.T) {
	subject := strings.Repeat("x", 1<<20) + "y"
	matcher, compiled := Matcher{Poll: func() {}}, Compile("^(.-)y.*")
	allocations := testing.AllocsPerRun(2, func() {
		if match, _, _ := matcher.Find(compiled, subject, 0, -1); match.End != len(subject) {
			t.Errorf("the match ends at %d", match.End)
		}
	})
	if allocations != 0 {
		t.Errorf("a search made %v allocations", allocations)
	}
}

// findWithin gives up, as a caller's Poll may, after a number of polls.
func findWithin(polls int, matcher *Matcher, compiled *Pattern, subject string, from int) (match Span, found, gaveUp bool) {
	matcher.Poll = func() {
		if polls--; polls < 0 {
			gaveUp = true
			panic("too long")
		}
	}
	defer func() {
		if gaveUp {
			_ = recover()
		}
	}()
	match, found, _ = matcher.Find(compiled, subject, from, -1)
	return match, found, false
}

func TestSlowSearchesPoll(t *testing.T) {
	for pattern, subject := range map[string]string{
		strings.Repeat("a*", 12) + "b": strings.Repeat("a", 400),
		strings.Repeat("a?", 60) + "b": strings.Repeat("a", 60),
		".-.-.-.-b":                    strings.Repeat("a", 4000),
		"%b()":                         strings.Repeat("(", 1<<20),
	} {
		if _, _, gaveUp := findWithin(10, &Matcher{}, Compile(pattern), subject, 0); !gaveUp {
			t.Errorf("%q ended without polling", pattern)
		}
	}
}

func FuzzAMatchLiesInTheSubjectAndHoldsItsCaptures(f *testing.F) {
	for _, pattern := range []string{"(a*(.)%2)-%f[^a]()", "[^]%a-z-]+$", "%b()x?", "^(%s-)%1[", "[a-%%]", "%0"} {
		f.Add(pattern, "a(aab) ]x")
	}
	f.Fuzz(func(t *testing.T, source, subject string) {
		var matcher Matcher
		compiled := Compile(source)
		match, found, _ := findWithin(20, &matcher, compiled, subject, 0)
		if len(matcher.choices) > len(source) {
			t.Fatalf("%d choices are held", len(matcher.choices))
		}
		if !found {
			return
		}
		for index, kind := range compiled.Captures {
			span := matcher.Captures[index]
			if kind != Text {
				span.End = span.Start
			}
			if span.Start < match.Start || span.End < span.Start || span.End > match.End {
				t.Fatalf("capture %v is outside the match %v", span, match)
			}
		}
		if again, _, _ := findWithin(21, &Matcher{}, compiled, subject, match.Start); again != match || match.End > len(subject) {
			t.Fatalf("the match is %v, but %v from its own start", match, again)
		}
	})
}
