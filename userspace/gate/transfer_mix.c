// SPDX-License-Identifier: GPL-2.0-or-later
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "measure/counters.h"
#include "base/quantity.h"
#include "gate/transfer_mix.h"

#define EXAMPLE "64 B: 20%, 256 B: 80%"
/* No request may cross a multiple of this. */
#define BOUNDARY_BYTES 4096
/* Three shares of 33.3% are meant to be whole. */
#define SHARE_SLACK 0.005

static int add_size(struct transfer_mix *mix, char *item, bool alone, struct error *error)
{
	char *colon = strchr(item, ':');
	double share = 1;
	uint64_t bytes;

	if (!colon && !alone)
		return error_set(error, "\"%.60s\" lacks a size or a share; write %s", item,
				 EXAMPLE);
	if (colon)
		*colon = '\0';
	if (quantity_parse_size(item, &bytes, error) ||
	    (colon && quantity_parse_percent(colon + 1, &share, error)))
		return -1;
	for (unsigned int i = 0; i < mix->count; i++)
		if (mix->bytes[i] == bytes)
			return error_set(error, "%" PRIu64 " B is listed twice; keep one", bytes);
	if (mix->count == TRANSFER_MIX_MAX_SIZES)
		return error_set(error, "there are over %d sizes; merge some", mix->count);
	mix->bytes[mix->count] = bytes;
	mix->share[mix->count++] = share;
	return 0;
}

int transfer_mix_parse(const char *text, struct transfer_mix *mix, struct error *error)
{
	bool alone = !strpbrk(text, "%:");
	double total = 0;

	*mix = (struct transfer_mix){};
	/* An item ends at its percent sign, since a comma may be a decimal one. */
	while (*text) {
		size_t length = strcspn(text, "%");
		char item[128];

		length += text[length] == '%';
		if (length >= sizeof(item))
			return error_set(error, "\"%.60s...\" is too long; write %s", text,
					 EXAMPLE);
		if (add_size(mix, TEXT_SET(item, "%.*s", (int)length, text), alone, error))
			return alone ? error_prefix(error,
						    "give one size, or a list like %s: ", EXAMPLE) :
				       -1;
		total += mix->share[mix->count - 1];
		text += length;
		text += strspn(text, " \t,;");
	}
	if (fabs(total - 1) > SHARE_SLACK)
		return error_set(error, "the shares add up to %s; they must make 100%%",
				 format_percent(total).text);
	for (unsigned int i = 0; i < mix->count; i++)
		mix->share[i] /= total;
	return 0;
}

char *transfer_mix_format(const struct transfer_mix *mix, char *buffer, size_t size)
{
	*buffer = '\0';
	for (unsigned int i = 0; i < mix->count; i++)
		text_add(buffer, size, "%s%" PRIu64 " B: %s", i ? ", " : "", mix->bytes[i],
			 format_percent(mix->share[i]).text);
	return buffer;
}

double transfer_mix_mean(const struct transfer_mix *mix)
{
	double bytes = 0;

	for (unsigned int i = 0; i < mix->count; i++)
		bytes += mix->share[i] * (double)mix->bytes[i];
	return bytes;
}

static unsigned int bucket_of(uint64_t bytes)
{
	unsigned int bucket = 0;

	while (bucket + 1 < PERF_EVIDENCE_SIZE_BUCKETS && bytes > bucket_bytes(bucket))
		bucket++;
	return bucket;
}

struct request_mix transfer_mix_split(const struct transfer_mix *mix, unsigned int limit)
{
	struct request_mix split = {};
	double requests = 0, bytes = transfer_mix_mean(mix);

	for (unsigned int i = 0; i < mix->count; i++) {
		uint64_t whole = mix->bytes[i] / limit, rest = mix->bytes[i] % limit;
		double pieces = (double)(whole + !!rest), share = mix->share[i];

		split.share[bucket_of(limit)] += share * (double)whole;
		split.share[bucket_of(rest)] += rest ? share : 0;
		split.most_per_transfer = fmax(split.most_per_transfer, pieces);
		split.cuts += share * (1 + fmin((double)mix->bytes[i] / BOUNDARY_BYTES, 1));
		requests += share * pieces;
	}
	for (unsigned int i = 0; i < PERF_EVIDENCE_SIZE_BUCKETS; i++) {
		split.share[i] /= requests;
		if (split.share[i] > 0)
			split.top = i;
	}
	for (unsigned int i = 0; i < mix->count; i++) {
		double size = (double)mix->bytes[i];
		double least = split.top ? bucket_bytes(split.top - 1) + 1 : 1;

		split.most_in_top +=
			mix->share[i] * fmin(ceil(size / limit) + 1, floor(size / least));
	}
	split.transfer_bytes = bytes;
	split.mean_bytes = bytes / requests;
	return split;
}
