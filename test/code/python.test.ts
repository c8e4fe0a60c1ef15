import { test } from 'vitest';
import { expectVerdicts } from './support.ts';

test('starts from a declared script, under a source root', () =>
  expectVerdicts(
    {
      'pyproject.toml': '[project]\nname = "ex"\n[project.scripts]\nx = "ex.cli:main"',
      'src/ex/__init__.py': '',
      'src/ex/cli.py': 'from ex.core import run\n\ndef main():\n    run()',
      'src/ex/core.py': 'def run(): pass',
    },
    { reachable: 3 },
  ));

test('finds orphans and unused symbols, whatever comments and docstrings say', () =>
  expectVerdicts(
    {
      'main.py': 'from shop import cart\nfrom shop.tax import (\n  rate as r,  # spare\n)\ncart.Cart().add(r)',
      'shop/__init__.py': '',
      'shop/cart.py': `LIMIT = 3
class Cart:
    """Call empty() or spare()."""
    def __len__(self): return 0
    def add(self, item):
        if item: from . import lazy
    @property
    def empty(self): return _helper()
def _helper(): pass`,
      'shop/lazy.py': '',
      'shop/tax.py': 'def rate(): pass\ndef spare(): pass',
      'shop/old.py': 'def gone(): pass',
      'tests/test_old.py': 'import shop.old',
    },
    { reachable: 5, orphaned: ['shop/old.py'], unused: ['Cart.empty', 'LIMIT', '_helper', 'spare'] },
  ));

test('keeps what decorators, strings, bases and computed names may call', () =>
  expectVerdicts(
    {
      'app.py': `app = Flask(__name__)
@app.route("/")
def home(): return getattr(jobs, "by_string")(Shell().run_one("a"), f"{in_format()}")
def by_string(): pass
def in_format() -> "Later": pass
class Later: pass
class Shell:
    def run_one(self, name): return getattr(self, f"cmd_{name}")
    def cmd_quit(self): pass
    def lost(self): pass
class View(Base):
    def dispatch(self): pass`,
    },
    { reachable: 1, unused: ['Shell.lost'] },
  ));

test('keeps the methods that a library calls on an object it is given', () =>
  expectVerdicts(
    {
      'main.py': `class Mail:
    def check(self): pass
    def handle_DATA(self): pass
    def lost(self): pass
class Listener:
    def connection_made(self): pass
Mail().check()
serve(Listener())`,
    },
    { reachable: 1, unused: ['Mail.lost'] },
  ));

test('starts from modules that a host loads', () =>
  expectVerdicts(
    {
      'magic.py': 'def load_ipython_extension(shell): pass',
      'resize.py': 'def handler(event, context): pass\ndef lost(): pass',
    },
    { reachable: 2, unused: ['lost'] },
  ));

test('keeps what a program offers to its plugins', () =>
  expectVerdicts(
    { 'main.py': 'import plugins', 'plugins/__init__.py': 'def register_menu(): pass\ndef _lost(): pass' },
    { reachable: 2, unused: ['_lost'] },
  ));

test("knows Django's files and dotted paths", () =>
  expectVerdicts(
    {
      'manage.py': 'import django',
      'site1/__init__.py': '',
      'site1/settings.py': 'MIDDLEWARE = ["blog.middleware.timing"]\nINSTALLED_APPS = ["blog"]',
      'blog/__init__.py': '',
      'blog/middleware.py': 'def timing(): pass\ndef lost(): pass',
      'blog/models.py': 'class Post(Model): pass',
      'blog/migrations/0001_initial.py': 'class Migration(Base): pass',
      'blog/management/commands/purge.py': 'class Command(BaseCommand): pass',
      'blog/old.py': 'def gone(): pass',
    },
    { reachable: 8, orphaned: ['blog/old.py'], unused: ['lost'] },
  ));

test('follows import_module, and is uncertain of a scanned package', () =>
  expectVerdicts(
    {
      'main.py': 'import engines\nimport_module(f"backends.{name}")',
      'backends/pg.py': 'def connect(): pass',
      'engines/__init__.py': 'for found in iter_modules(__path__): load(found)',
      'engines/web.py': 'def search(): pass',
    },
    { reachable: 3, uncertain: ['engines/web.py'] },
  ));

test("keeps a library's public names, but not its private ones", () =>
  expectVerdicts(
    {
      'pyproject.toml': '[project]\nname = "acme"',
      'acme/__init__.py': 'from ._core import Client',
      'acme/_core.py': 'class Client:\n    def fetch(self): pass\n    def _lost(self): pass\ndef inner(): pass',
      'acme/extra.py': 'def offered(): pass',
      'acme/_old.py': 'def gone(): pass',
    },
    { reachable: 2, uncertain: ['acme/extra.py'], orphaned: ['acme/_old.py'], unused: ['Client._lost', 'inner'] },
  ));

test('starts from commands in a Dockerfile, a Procfile and a script with no extension', () =>
  expectVerdicts(
    {
      Dockerfile: '# python old.py\nCMD ["python", "-m", "jobs.nightly"]',
      Procfile: 'web: gunicorn "web:create_app()"',
      'bin/tool': '#!/usr/bin/env python3\nimport helper\nhelper.go()',
      'helper.py': 'def go(): pass',
      'jobs/nightly.py': '',
      'web.py': 'def create_app(): pass',
      'old.py': 'def gone(): pass',
    },
    { reachable: 4, orphaned: ['old.py'] },
  ));

test('a package hides the module of the same name', () =>
  expectVerdicts(
    {
      'main.py': 'import shop\nshop.run()',
      'shop.py': 'def run(): pass',
      'shop/__init__.py': 'def run(): pass',
      'till.py': 'from till.core import go\nif __name__ == "__main__": go()',
      'till/__init__.py': '',
      'till/core.py': 'def go(): pass',
    },
    { reachable: 5, orphaned: ['shop.py'] },
  ));

test('keeps a name that is built from its end', () =>
  expectVerdicts(
    {
      'main.py': `class Report:
    def run(self, kind): return getattr(self, f"{kind}_rows"), getattr(self, "%s_sum" % kind), getattr(self, kind + "_head")
    def daily_rows(self): pass
    def daily_sum(self): pass
    def daily_head(self): pass
    def daily_lost(self): pass
Report().run(kind)`,
    },
    { reachable: 1, unused: ['Report.daily_lost'] },
  ));
