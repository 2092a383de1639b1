package stdlib

import (
	"fmt"
	"math"
	"strings"
	"time"

	lua "github.com/yuin/gopher-lua"

	"github.com/bulkhead-engine/bulkhead/scripthost/internal/vm/machine"
)

// maxSeconds is about the furthest time from 1970 whose year fits in 32 bits.
const maxSeconds = math.MaxInt32 * 365 * 24 * 60 * 60

// Dates are all in UTC: a confined process cannot read the machine's time zone.
func osFunctions() functions {
	return functions{"clock": osClock, "date": osDate, "difftime": osTimeDifference, "time": osTime}
}

func osClock(c call) int {
	return c.results(lua.LNumber(c.state.Reading(time.Since(c.opened).Seconds())))
}

// now returns the whole seconds since 1970.
func (c call) now() float64 {
	return c.state.Reading(float64(time.Now().Unix()))
}

func osTimeDifference(c call) int {
	return c.results(lua.LNumber(float64(c.integer(1)) - float64(c.integer(2))))
}

func osTime(c call) int {
	if c.omitted(1) {
		return c.results(lua.LNumber(c.now()))
	}
	fields := c.list(1)
	year, month, day := c.dateField(fields, "year", -1), c.dateField(fields, "month", -1), c.dateField(fields, "day", -1)
	hour, minute, second := c.dateField(fields, "hour", 12), c.dateField(fields, "min", 0), c.dateField(fields, "sec", 0)
	moment := time.Date(year, time.Month(month), day, hour, minute, second, 0, time.UTC)
	c.setDateFields(fields, moment)
	return c.results(lua.LNumber(moment.Unix()))
}

// dateField requires the field when its fallback is negative.
func (c call) dateField(fields lua.LValue, name string, fallback int) int {
	held := c.field(fields, lua.LString(name))
	if held == lua.LNil {
		if fallback < 0 {
			c.raise("field '%s' missing in date table", name)
		}
		return fallback
	}
	number, isNumber := machine.ToNumber(held)
	integer, isInteger := toInteger(number)
	if !isNumber || !isInteger {
		c.raise("field '%s' is not an integer", name)
	}
	if integer < math.MinInt32 || integer > math.MaxInt32 {
		c.raise("field '%s' is out-of-bound", name)
	}
	return integer
}

func (c call) setDateFields(fields lua.LValue, moment time.Time) {
	numbers := []int{
		moment.Year(), int(moment.Month()), moment.Day(), moment.Hour(), moment.Minute(), moment.Second(),
		moment.YearDay(), int(moment.Weekday()) + 1,
	}
	for place, name := range []string{"year", "month", "day", "hour", "min", "sec", "yday", "wday"} {
		c.setField(fields, lua.LString(name), c.integerValue(numbers[place]))
	}
	c.setField(fields, lua.LString("isdst"), lua.LFalse)
}

func osDate(c call) int {
	format := strings.TrimPrefix(c.optionalText(1, "%c"), "!")
	seconds := c.optionalInteger(2, 0)
	if c.omitted(2) {
		seconds = int(c.now())
	}
	if seconds < -maxSeconds || seconds > maxSeconds {
		c.raise("date result cannot be represented in this installation")
	}
	moment := time.Unix(int64(seconds), 0).UTC()
	if format == "*t" {
		fields := c.state.NewTable(0, 9)
		c.setDateFields(fields, moment)
		return c.results(fields)
	}
	result := buffer{owner: c}
	for {
		c.state.Poll(c.thread)
		literal, rest, more := strings.Cut(format, "%")
		result.add(literal)
		if !more {
			return c.results(result.value())
		}
		format = skipLocaleModifier(rest)
		var text string
		if format != "" {
			text = spellDate(format[0], moment)
		}
		if text == "" {
			c.refuse(1, fmt.Sprintf("invalid conversion specifier '%%%.40s'", rest))
		}
		result.add(text)
		format = format[1:]
	}
}

// skipLocaleModifier drops an E or an O where C allows one. In the C locale they change nothing.
func skipLocaleModifier(format string) string {
	if len(format) > 1 && (format[0] == 'E' && strings.Contains("cCxXyY", format[1:2]) ||
		format[0] == 'O' && strings.Contains("deHImMSuUVwWy", format[1:2])) {
		return format[1:]
	}
	return format
}

// spellDate returns one conversion of C's strftime, or nothing if there is no such conversion.
func spellDate(conversion byte, moment time.Time) string {
	if layout := dateLayout(conversion); layout != "" {
		return moment.Format(layout)
	}
	weekYear, week := moment.ISOWeek()
	sinceSunday := int(moment.Weekday())
	sinceMonday := (sinceSunday + 6) % 7
	switch conversion {
	case 'C':
		return fmt.Sprintf("%02d", moment.Year()/100)
	case 'g':
		return fmt.Sprintf("%02d", weekYear%100)
	case 'G':
		return fmt.Sprint(weekYear)
	case 'u':
		return fmt.Sprint(sinceMonday + 1)
	case 'U':
		return fmt.Sprintf("%02d", (moment.YearDay()+6-sinceSunday)/7)
	case 'V':
		return fmt.Sprintf("%02d", week)
	case 'w':
		return fmt.Sprint(sinceSunday)
	case 'W':
		return fmt.Sprintf("%02d", (moment.YearDay()+6-sinceMonday)/7)
	}
	return ""
}

// dateLayout returns package time's layout for the conversions that have one.
func dateLayout(conversion byte) string {
	layouts := [128]string{
		'a': "Mon", 'A': "Monday", 'b': "Jan", 'B': "January", 'c': time.ANSIC, 'd': "02", 'D': "01/02/06", 'e': "_2",
		'F': time.DateOnly, 'h': "Jan", 'H': "15", 'I': "03", 'j': "002", 'm': "01", 'M': "04", 'n': "\n", 'p': "PM",
		'r': "03:04:05 PM", 'R': "15:04", 'S': "05", 't': "\t", 'T': time.TimeOnly, 'x': "01/02/06", 'X': time.TimeOnly,
		'y': "06", 'Y': "2006", 'z': "-0700", 'Z': "MST", '%': "%",
	}
	if int(conversion) >= len(layouts) {
		return ""
	}
	return layouts[conversion]
}
