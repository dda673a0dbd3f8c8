# SPDX-License-Identifier: GPL-2.0-or-later
#
# The manual, in build/html/ and build/man/. Each build starts afresh, because Sphinx
# warns of a page only when it reads it, and keeps the output of one that is gone.

SPHINX_BUILD ?= sphinx-build
SPHINX = $(SPHINX_BUILD) -q -D version=$(VERSION) -D release=$(VERSION) -d $(B)/doctrees/$@ -b $@

.PHONY: html man
html: SPHINX += -W --keep-going
html man:
	@command -v $(SPHINX_BUILD) >/dev/null || \
		{ echo "The manual needs Sphinx. On Debian: apt-get install python3-sphinx" >&2; exit 1; }
	@rm -rf $(B)/$@ $(B)/doctrees/$@
	$(SPHINX) Documentation $(B)/$@
