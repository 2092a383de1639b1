package ui

/*
#include <stdarg.h>
#include <stdio.h>

// The library that cimgui-go ships was built against glibc 2.38, and calls sscanf by a
// name that older ones lack. Weak, so that it gives way to any other definition.
__attribute__((weak)) int __isoc23_sscanf(const char *text, const char *format, ...) {
	va_list arguments;
	va_start(arguments, format);
	int matched = vsscanf(text, format, arguments);
	va_end(arguments);
	return matched;
}
*/
import "C"
