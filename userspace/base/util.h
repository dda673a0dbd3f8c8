/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The few helpers that kernel-style C takes for granted. */
#ifndef BASE_UTIL_H
#define BASE_UTIL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifndef ARRAY_SIZE
#define ARRAY_SIZE(array) (sizeof(array) / sizeof(*(array)))
#endif
#ifndef __printf
#define __printf(string, first) __attribute__((__format__(__printf__, string, first)))
#endif
#ifndef BIT
#define BIT(n) (1U << (n))
#endif

/* Formats into @buffer, cutting what does not fit, and returns it. */
char *text_set(char *buffer, size_t size, const char *format, ...) __printf(3, 4);
/* Likewise, after what @buffer already holds. */
char *text_add(char *buffer, size_t size, const char *format, ...) __printf(3, 4);
/* Likewise, after @separator unless @buffer is empty: one more item of a list. */
char *text_join(char *buffer, size_t size, const char *separator, const char *format, ...)
	__printf(4, 5);

/*
 * Reads the character at @text into *@code, and returns its bytes. Text is UTF-8; a byte that
 * is not is one character of Latin-1. Nothing else decides how bytes become characters.
 */
size_t text_character(const char *text, uint32_t *code);
/* The bytes of the white space character at @text, a word processor's too; or 0. */
size_t text_space_length(const char *text);
/*
 * Copies text from outside as valid UTF-8 with no control characters. A bidirectional one is
 * shown, as <U+202E>; any other becomes a space. The text may grow this much:
 */
#define TEXT_PRINTABLE_GROWTH 4
char *text_set_printable(char *buffer, size_t size, const char *text);
/* Likewise, whole. Release it with free(). */
char *text_printable(const char *text);
/*
 * Undoes in place what terminals, editors and web pages do to a program's output: colours,
 * no-break spaces, hidden breaks, a dash for "-" and a product sign for "x". Returns @text.
 */
char *text_make_plain(char *text);

/* For arrays, whose size the compiler knows. */
#define TEXT_SET(array, ...) text_set(array, sizeof(array), __VA_ARGS__)
#define TEXT_ADD(array, ...) text_add(array, sizeof(array), __VA_ARGS__)
#define TEXT_JOIN(array, ...) text_join(array, sizeof(array), __VA_ARGS__)

#endif /* BASE_UTIL_H */
