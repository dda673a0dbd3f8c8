/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Holds an INI file to a table of keys: each is known, in its section, and given once. */
#ifndef OS_INI_KEYS_H
#define OS_INI_KEYS_H

#include "os/ini_file.h"

#define INI_MAX_KEYS 32

enum key_need {
	KEY_OPTIONAL,
	KEY_REQUIRED,
	KEY_CONDITIONAL, /* the format says when */
};

/* A table of these ends with an empty one. */
struct ini_key {
	const char *section;
	const char *name;
	enum key_need need;
	int (*parse)(char *value, void *field, struct error *error);
	size_t offset; /* of its field */
	const char *example;
};

/* The lines on which each key of a table, and the heading of its section, were seen; 0 if not. */
struct ini_seen {
	unsigned int key[INI_MAX_KEYS];
	unsigned int heading[INI_MAX_KEYS];
};

/* The first of @keys that fits, or NULL. A @section or @name that is NULL fits any. */
const struct ini_key *ini_keys_find(const struct ini_key *keys, const char *section,
				    const char *name);
void ini_keys_see_heading(const struct ini_key *keys, const char *section, unsigned int line,
			  struct ini_seen *seen);
/* The key that @entry gives in @section, or NULL and an error if it is unknown or repeated. */
const struct ini_key *ini_keys_see(const struct ini_key *keys, const char *section,
				   const struct ini_entry *entry, struct ini_seen *seen,
				   struct error *error);
/* Parses @value into the key's field of @owner. */
int ini_key_store(const struct ini_key *key, void *owner, char *value, struct error *error);

#endif /* OS_INI_KEYS_H */
