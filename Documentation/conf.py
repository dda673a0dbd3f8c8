# SPDX-License-Identifier: GPL-2.0-or-later
#
# Sphinx settings for "make html" and "make man".

import re
from pathlib import Path

from docutils import nodes
from sphinx.util import logging

here = Path(__file__).parent
top = here.parent
logger = logging.getLogger(__name__)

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
    source = top / 'userspace' / 'cli' / (page.stem + '.c')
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


OUTSIDE = re.compile(r'[a-z]+:')
IN_THE_TREE = re.compile(
    r'(?:\.ci|Documentation|LICENSES|debian|driver|hardware|selftests|sim|uapi|userspace)/[\w./*-]*')


def check_paths(text, location):
    """A path that starts a piece of code is a link too, for a reader who has the tree."""
    found = IN_THE_TREE.match(text)
    # A word in capitals, such as TARGET, stands for any name.
    if found and not any(top.glob(re.sub(r'(?<=/)[A-Z]{2,}\b', '*', found.group()))):
        logger.warning(f'dead link: there is no {found.group()}', location=location)


def check_page(app, page):
    """Sphinx checks :doc: and :ref: itself, but passes any other link through."""
    for link in page.findall(nodes.reference):
        if 'refuri' in link and not OUTSIDE.match(link['refuri']):
            logger.warning(f'dead link: {link["refuri"]} is not in the built manual; '
                           'use :doc: or :ref:', location=link)
    for literal in page.findall(nodes.literal):
        check_paths(literal.astext(), literal)


def check_readme(app, env):
    for number, line in enumerate((top / 'README.md').read_text('utf-8').splitlines(), 1):
        location = f'README.md:{number}'
        for target in re.findall(r'\]\(([^)]*)\)', line):
            name, _, anchor = target.partition('#')
            if OUTSIDE.match(target):
                continue
            if not (top / name).exists() or (anchor and anchor not in anchors(name)):
                logger.warning(f'dead link: there is no {target}', location=location)
        for code in re.findall(r'`([^`]+)`', line):
            check_paths(code, location)


def anchors(name):
    text = (top / (name or 'README.md')).read_text('utf-8')
    titles = re.findall(r'^#+ (.*)$|^(.+)\n[=~-]+$', text, re.M)
    return [nodes.make_id(''.join(title)) for title in titles]


def check_links(app):
    # A package builds the man pages from a part of the tree.
    if app.builder.name == 'html':
        app.connect('doctree-read', check_page)
        app.connect('env-check-consistency', check_readme)


def setup(app):
    app.connect('source-read', append_abi)
    app.connect('builder-inited', check_links)
