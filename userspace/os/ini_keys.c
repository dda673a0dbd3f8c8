// SPDX-License-Identifier: GPL-2.0-or-later
#include <string.h>

#include "os/ini_keys.h"

const struct ini_key *ini_keys_find(const struct ini_key *keys, const char *section,
				    const char *name)
{
	for (const struct ini_key *key = keys; key->name; key++)
		if ((!section || !strcmp(key->section, section)) &&
		    (!name || !strcmp(key->name, name)))
			return key;
	return NULL;
}

void ini_keys_see_heading(const struct ini_key *keys, const char *section, unsigned int line,
			  struct ini_seen *seen)
{
	for (const struct ini_key *key = keys; (key = ini_keys_find(key, section, NULL)); key++)
		seen->heading[key - keys] = line;
}

static void explain_unknown(const struct ini_key *keys, const char *section, const char *name,
			    struct error *error)
{
	const struct ini_key *key = ini_keys_find(keys, NULL, name);

	if (key && !ini_keys_find(key + 1, NULL, name)) {
		error_set(error, "%s does not belong in [%s]; move it to [%s]", name, section,
			  key->section);
		return;
	}
	error_set(error, "unknown key \"%.60s\"; [%s] takes:", name, section);
	for (key = keys; (key = ini_keys_find(key, section, NULL)); key++)
		TEXT_ADD(error->text, " %s", key->name);
}

const struct ini_key *ini_keys_see(const struct ini_key *keys, const char *section,
				   const struct ini_entry *entry, struct ini_seen *seen,
				   struct error *error)
{
	const struct ini_key *key = ini_keys_find(keys, section, entry->key);

	if (!key) {
		explain_unknown(keys, section, entry->key, error);
		return NULL;
	}
	if (seen->key[key - keys]) {
		error_set(error, "%s is repeated from line %u; keep one", key->name,
			  seen->key[key - keys]);
		return NULL;
	}
	seen->key[key - keys] = entry->line;
	return key;
}

int ini_key_store(const struct ini_key *key, void *owner, char *value, struct error *error)
{
	if (!*value && key->example)
		return error_set(error, "%s has no value; write, for example, %s = %s", key->name,
				 key->name, key->example);
	if (!*value)
		return error_set(error, "%s has no value; give one, or remove the line", key->name);
	if (key->parse(value, (char *)owner + key->offset, error))
		return error_prefix(error, "%s: ", key->name);
	return 0;
}
