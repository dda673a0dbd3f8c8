/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How a file says what it is. Writing any file needs this, so as never to replace a recording. */
#ifndef BASE_FORMAT_NAMES_H
#define BASE_FORMAT_NAMES_H

#define EVIDENCE_FORMAT "pcie-gate-evidence"
#define RESULTS_FORMAT "pcie-gate-results"

#endif /* BASE_FORMAT_NAMES_H */
