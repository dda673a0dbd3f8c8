/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Decodes the escapes of quoted-printable, HTML, Markdown, JSON and terminals. */
#ifndef INSPECT_LSPCI_ESCAPES_H
#define INSPECT_LSPCI_ESCAPES_H

/* In place. Text from lspci that holds none keeps its meaning. */
void escapes_decode(char *text);

#endif /* INSPECT_LSPCI_ESCAPES_H */
