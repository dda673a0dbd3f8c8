# SPDX-License-Identifier: GPL-2.0-or-later
#
# Sphinx settings for "make html" and "make man".

import re
from pathlib import Path

here = Path(__file__).parent

project = 'pcie-gate'
highlight_language = 'none'
# Options start with two hyphens, and must not become a dash.
smartquotes = False
html_show_copyright = False
html_show_sourcelink = False
html_theme_options = {'page_width': '1150px', 'body_max_width': 'none'}


def title(page):
    return re.search(r'^(\w.*)\n=+$', page.read_text('utf-8'), re.M).group(1)


def summary(page):
    """What --help says of the command that the page is about."""
    source = here.parent / 'userspace' / 'cli' / (page.stem + '.c')
    found = source.exists() and re.search(r'\.summary = "(.*)"', source.read_text('utf-8'))
    return found.group(1) if found else title(page)


def man_pages_of(folder, section, describe):
    return [(f'{folder}/{page.stem}', f'pcie-gate-{page.stem}', describe(page), [], section)
            for page in sorted((here / folder).glob('*.rst')) if page.stem != 'index']


man_pages = man_pages_of('commands', 1, summary) + man_pages_of('formats', 5, title)
if (here / 'commands' / 'index.rst').exists():
    man_pages.append(('commands/index', 'pcie-gate',
                      "Judge a PCIe device's throughput against a contract", [], 1))


def append_abi(app, name, source):
    """The ABI pages are in the kernel's own format, so they are shown as they are."""
    if name != 'abi':
        return
    for page in sorted((here / 'ABI' / 'testing').glob('*')):
        source[0] += (f'\n``{page.name}``\n{"=" * (len(page.name) + 4)}\n\n'
                      f'.. literalinclude:: ABI/testing/{page.name}\n')


def setup(app):
    app.connect('source-read', append_abi)
