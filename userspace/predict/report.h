/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The results of `pcie-gate predict`, each as a document and as JSON. */
#ifndef PREDICT_REPORT_H
#define PREDICT_REPORT_H

#include "predict/compute.h"
#include "predict/link.h"
#include "print/document.h"
#include "print/json.h"

void prediction_describe(struct document *document, const struct base_run *base,
			 const struct prediction *prediction);
struct json_object *prediction_json(const struct base_run *base,
				    const struct prediction *prediction);

void ranking_describe(struct document *document, const struct base_run *base,
		      const struct prediction *ranked, unsigned int count);
struct json_object *ranking_json(const struct base_run *base, const struct prediction *ranked,
				 unsigned int count);

void roofline_describe(struct document *document, const struct roofline *roofline);
struct json_object *roofline_json(const struct roofline *roofline);

void amdahl_describe(struct document *document, const struct amdahl *amdahl);
struct json_object *amdahl_json(const struct amdahl *amdahl);

#endif /* PREDICT_REPORT_H */
