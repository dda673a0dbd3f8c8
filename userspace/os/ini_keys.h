/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Holds an INI file to a table of keys: each is known, in its section, and given once. */
#ifndef OS_INI_KEYS_H
#define OS_INI_KEYS_H

#include "os/ini_file.h"

#define INI_MAX_KEYS 48

enum key_need {
	KEY_OPTIONAL,
	KEY_REQUIRED,
	KEY_CONDITIONAL, /* the format says when */
};

/* How a value is read, and the type of its field. A comment and quotes around it are dropped. */
enum key_kind {
	KEY_OTHER, /* by the key's own function */
	KEY_OTHER_WHOLE, /* likewise, which gets the comment and the quotes too */
	KEY_COMMAND, /* char[max], exactly as typed */
	KEY_TEXT, /* char[max], made printable; "#12" and "a; b" are no comments */
	KEY_COUNT, /* uint64_t, from 1 to max */
	KEY_VERSION, /* uint64_t; max is the newest that can be read */
	KEY_RATE, /* uint64_t, bytes a second */
	KEY_TIME, /* uint64_t, picoseconds */
	KEY_PERCENT, /* double */
	KEY_DATE, /* unsigned int */
};

/* A table of these ends with an empty one. The keys of a section stand together. */
struct ini_key {
	const char *section;
	const char *name;
	enum key_need need;
	size_t offset; /* of its field */
	enum key_kind kind;
	const char *example;
	uint64_t max;
	int (*parse)(char *value, void *field, struct error *error);
};

/* A table of keys that is being filled in. Set the first two, and leave the rest zero. */
struct ini_form {
	const struct ini_key *keys;
	void *owner; /* of the fields */
	const char *section; /* being read */
	/* The lines on which each key, and the heading of its section, were seen; 0 if not. */
	unsigned int key_line[INI_MAX_KEYS];
	unsigned int heading_line[INI_MAX_KEYS];
};

/* An ini_entry_fn for a struct ini_form. It leaves the check for missing keys to the format. */
int ini_form_take(void *context, const struct ini_entry *entry, struct error *error);
/* The line of a key of the table; failing that, of its section's heading; or 0. */
unsigned int ini_form_line(const struct ini_form *form, const char *section, const char *name);

#endif /* OS_INI_KEYS_H */
