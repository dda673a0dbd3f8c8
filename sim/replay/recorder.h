/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Takes snapshots through the monitor's register port while a waveform plays. The evidence is
 * written only once all of the waveform has proved sound.
 */
#ifndef REPLAY_RECORDER_H
#define REPLAY_RECORDER_H

#include "player.h"

int recorder_record(struct player *player, const struct settings *settings, uint64_t run_from_ps,
		    const char *file, struct error *error);

#endif /* REPLAY_RECORDER_H */
