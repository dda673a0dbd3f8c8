// SPDX-License-Identifier: GPL-2.0-or-later
/* Link rates and ceilings against Linux's log lines and the pcie-bench model. */
#include <kselftest_harness.h>
#include <math.h>

#include "pcie/ceiling.h"
#include "pcie/path.h"

#define GBPS(bytes_per_s) (8 * (bytes_per_s) / 1e9)

/* Opens a table of samples, past its titles. */
static FILE *open_table(const char *name)
{
	char text[4096];
	FILE *file =
		fopen(TEXT_SET(text, "%s/link/%s", getenv("PCIE_GATE_SAMPLES") ?: "", name), "r");

	if (file && !fgets(text, sizeof(text), file))
		abort();
	return file;
}

static bool read_row(FILE *file, double *row, size_t columns)
{
	for (size_t i = 0; i < columns; i++)
		if (fscanf(file, "%lf", &row[i]) != 1)
			return false;
	return true;
}

TEST(kernel_logs)
{
	enum {
		GTS,
		WIDTH,
		LOGGED,
		VALID,
		COLUMNS
	};
	FILE *file = open_table("kernel-logs.tsv");
	double row[COLUMNS], worst = 0;
	int compared = 0;

	if (!file)
		SKIP(return, "PCIE_GATE_SAMPLES is not set");
	while (read_row(file, row, COLUMNS)) {
		struct link link = { link_generation_at(row[GTS]), row[WIDTH],
				     row[GTS] > 32 ? STATE_ON : STATE_OFF };
		double ours = GBPS(link_capacity(link));

		EXPECT_EQ(row[VALID] == 1, link_width_is_valid(link.width));
		if (!row[VALID])
			continue;
		if (link.flit == STATE_ON) {
			EXPECT_TRUE(fabs(ours / row[LOGGED] - 236.0 / 256) < 0.000001);
			continue;
		}
		worst = fmax(worst, fabs(ours - row[LOGGED]) * 1000 / link.width);
		compared++;
	}
	TH_LOG("%d rows, at most %.3f Mb/s a lane apart", compared, worst);
	EXPECT_TRUE(feof(file) && compared && worst < 1);
	fclose(file);
}

enum {
	GEN,
	LANES,
	MPS,
	MRRS,
	BITS,
	ECRC,
	SIZE,
	PHY,
	TLP,
	WRITE,
	READ,
	SPLIT,
	BOTH,
	MODEL_COLUMNS
};

/* How far our protocol efficiencies lie from the model's, at worst. */
static double difference(const double *row)
{
	struct ceiling_terms terms = {
		{ row[GEN], row[LANES], STATE_OFF }, row[MPS], row[MRRS], row[BITS], row[ECRC]
	};
	struct ceiling ours = ceiling_at(terms, row[SIZE]);
	double scale = row[TLP] / link_capacity(terms.link);

	return fmax(fabs(ours.write * scale / row[WRITE] - 1),
		    fmax(fabs(ours.read * scale / row[READ] - 1),
			 fabs(ours.read_split * scale / row[SPLIT] - 1)));
}

TEST(pcie_bench_model)
{
	FILE *file = open_table("pcie-bench-model.tsv");
	double row[MODEL_COLUMNS], worst = 0, worst_padded = 0;
	int compared = 0, padded = 0;

	if (!file)
		SKIP(return, "PCIE_GATE_SAMPLES is not set");
	while (read_row(file, row, MODEL_COLUMNS)) {
		struct link link = { row[GEN], row[LANES], STATE_OFF };

		EXPECT_TRUE(fabs(GBPS(link_capacity(link)) - row[PHY]) < 0.001);
		if (fmod(row[SIZE], 4)) {
			/* The model leaves out up to 3 bytes of padding. */
			EXPECT_TRUE(difference(row) < 3 / row[SIZE]);
			worst_padded = fmax(worst_padded, difference(row));
			padded++;
		} else {
			EXPECT_TRUE(difference(row) < 0.001);
			worst = fmax(worst, difference(row));
			compared++;
		}
	}
	TH_LOG("%d rows at most %.4f%% apart; %d that need padding, %.1f%%", compared, 100 * worst,
	       padded, 100 * worst_padded);
	EXPECT_TRUE(feof(file) && compared);
	fclose(file);
}

TEST(unknown_terms_give_no_ceiling)
{
	struct ceiling_terms terms = { { 3, 8, STATE_OFF }, 256, 0, 64, false };

	EXPECT_TRUE(isnan(ceiling_at(terms, 256).read) && ceiling_at(terms, 256).write > 0);
	terms.link.width = 0;
	terms.mrrs_bytes = 512;
	EXPECT_TRUE(isnan(ceiling_at(terms, 256).read) && isnan(ceiling_at(terms, 256).write));
}

TEST(a_port_holds_a_link_only_if_its_capability_explains_it)
{
	struct path path = { .count = 2 };

	path.hop[0] = (struct hop){ .type = HOP_ENDPOINT, .link = { 3, 8 }, .max_link = { 4, 8 } };
	path.hop[1] = (struct hop){ .type = HOP_ROOT_PORT, .max_link = { 3, 16 } };
	EXPECT_TRUE(path_link_holder(&path, &path.hop[0]) == &path.hop[1]);
	path.hop[0].link.width = 4;
	EXPECT_TRUE(!path_link_holder(&path, &path.hop[0]));
}

TEST_HARNESS_MAIN
