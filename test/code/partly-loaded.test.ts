import { describe, test } from 'vitest';
import { expectVerdicts, manifest } from './support.ts';

describe('a framework that loads part of a class or a file keeps only that part', () => {
  test('Angular: hooks, templates, host bindings and lazy routes', () =>
    expectVerdicts(
      {
        ...manifest({ dependencies: { '@angular/core': '19' } }),
        'src/main.ts': "route(() => import('./cart').then((m) => m.Cart));",
        'src/cart.ts': `import { Component, HostListener, OnInit } from '@angular/core';
          @Component({ template: \`<b *ngIf="a && isOpen">{{ total() }}</b>\`, host: { '[class.on]': 'a || isOn' } })
          export class Cart implements OnInit {
            ngOnInit() {} get isOpen() {} get isOn() {} total() {} inPage() {} lostMethod() {}
            @HostListener('click') onClick() {}
          }
          export function lostFunction() {}`,
        'src/cart.html': '<a (click)="inPage()"></a><!-- <a (click)="lostMethod()"></a> -->',
      },
      { reachable: 2, notAnalysed: ['src/cart.html'], unused: ['Cart.lostMethod', 'lostFunction'] },
    ));

  test("Django: its files' classes, their hooks, and a class named by a dotted string", () =>
    expectVerdicts(
      {
        'manage.py': 'import django\nconfigure(ROOT_URLCONF="shop.urls")',
        'shop/__init__.py': '',
        'shop/urls.py': 'urlpatterns = []\ndef handler404(request): pass\ndef lost_view(): pass',
        'shop/models.py': `from django.db import models
class Order(models.Model):
    def save(self): import_module(split("shop.post.Letter"))
    def get_absolute_url(self): pass
    def lost_total(self): pass`,
        'shop/post.py': 'class Letter: pass\ndef lost_stamp(): pass',
      },
      { reachable: 5, unused: ['Order.lost_total', 'lost_stamp', 'lost_view'] },
    ));

  test('Nuxt: the default export of a route, and what any file takes with no import', () =>
    expectVerdicts(
      {
        ...manifest({ dependencies: { nuxt: '4' } }),
        'app/pages/index.vue': `<script setup>const vAutoFocus = (el) => el.focus(); useCart()</script>
          <template><input v-auto-focus :value="price(1)" /></template>`,
        'app/composables/index.ts': "export * from '../../lib/cart';\nexport function useLost() {}",
        'lib/cart.ts': 'export function useCart() {}\nexport function useOldCart() {}',
        'app/utils/money.ts': 'function format() {}\nexport { format as price };\nexport default function () {}',
        'server/api/cart.ts': 'export default () => 1;\nexport function lostRoute() {}',
      },
      { reachable: 5, unused: ['lostRoute', 'useLost', 'useOldCart'] },
    ));

  test('a Nuxt layer offers its composables to other projects', () =>
    expectVerdicts(
      {
        'package.json': '{"main": "nuxt.config.ts", "devDependencies": {"nuxt": "4"}}',
        'composables/cart.ts': 'export function useCart() {}',
      },
      { reachable: 1 },
    ));

  test('a private package is entered only through what its workspace imports', () =>
    expectVerdicts(
      {
        'apps/web/package.json': '{"name":"web"}',
        'apps/web/src/main.ts': "import { Button } from '@acme/ui/button';\nButton();",
        'packages/ui/package.json': '{"name":"@acme/ui","private":true,"exports":{"./*":"./src/*.ts"}}',
        'packages/ui/src/button.ts': 'export function Button() {}\nexport function Spare() {}',
        'packages/ui/src/old.ts': 'export function Old() {}',
      },
      { reachable: 2, orphaned: ['packages/ui/src/old.ts'], unused: ['Spare'] },
    ));
});

describe('methods are judged where the whole family of their class is known', () => {
  test('TypeScript', () =>
    expectVerdicts(
      {
        'src/main.ts': `import { Stream } from 'lib';
          import { Shape } from './shapes';
          class Square extends Shape<Map<string, () => void>> { area() {} lostSide() {} }
          class Pipe extends Stream { pushed() {} }
          class Short extends Pipe { drained() {} }
          class Failure extends Error { lostCause() {} }
          new Square().draw(Short, Failure);`,
        'src/shapes/index.ts': "export * from './shape';",
        'src/shapes/shape.ts': 'export abstract class Shape<T> { abstract area(): void; draw() {} }',
      },
      { reachable: 3, unused: ['Failure.lostCause', 'Square.lostSide'] },
    ));

  test('Python: abstract methods, a second base, and a base that calls by a computed name', () =>
    expectVerdicts(
      {
        'main.py': `from lib import Widget
class Job(ABC):
    def start(self): pass
    @abstractmethod
    def undo(self): pass
class Mail(Job):
    def undo(self): pass
    def lost(self): pass
class Paints:
    def start(self): pass
    def paint(self): pass
class Box(Paints, Widget): pass
class Router:
    def start(self, name): getattr(self, name)()
class Api(Router):
    def ping(self): pass
Mail().start()`,
      },
      { reachable: 1, unused: ['Mail.lost'] },
    ));

  test('Python: a base that is imported under another name', () =>
    expectVerdicts(
      {
        'main.py':
          'from base import Store as Generic_\nclass Store(Generic_):\n    def lost(self): pass\nStore().open()',
        'base.py': 'class Store:\n    def open(self): pass',
      },
      { reachable: 2, unused: ['Store.lost'] },
    ));

  test("Python: a library's base is known by the package that it comes from", () =>
    expectVerdicts(
      {
        'main.py': `from django.contrib import admin
from django.contrib.auth.mixins import LoginRequiredMixin as Base
from django.views import generic
from other import ListView
class LoginRequiredMixin(Base):
    def handle_no_permission(self): pass
    def lost_check(self): pass
class Orders(LoginRequiredMixin, generic.ListView):
    def get_queryset(self): pass
    def lost_total(self): pass
class Foreign(ListView):
    def refreshed(self): pass
class SpareMixin:
    def used(self): pass
    def hook(self): pass
@admin.register(Order)
class OrderAdmin(admin.ModelAdmin):
    list_display = ["total"]
    def total(self): SpareMixin().used()
    def save_model(self): pass
    def lost_column(self): pass`,
      },
      { reachable: 1, unused: ['LoginRequiredMixin.lost_check', 'OrderAdmin.lost_column', 'Orders.lost_total'] },
    ));

  test("Java: the JDK's classes, but not their namesakes", () =>
    expectVerdicts(
      {
        'Main.java': 'class Main { public static void main(String[] a) { show(new Board(), new Page()); } }',
        'Board.java': `import javax.swing.*; import java.awt.event.MouseListener;
          class Board extends JPanel implements MouseListener {
            protected void paintComponent() {} public void mouseClicked() {} public void spareMove() {} }`,
        'Page.java': 'import javax.swing.*; import web.ui.*; class Page extends Panel { public void attach() {} }',
      },
      { reachable: 3, unused: ['Board.spareMove'] },
    ));

  test('Java', () =>
    expectVerdicts(
      {
        'Main.java': 'class Main { public static void main(String[] a) { new Circle().draw(new Window()); } }',
        'Shape.java': 'interface Shape extends java.io.Serializable { void draw(Object o); void grow(); }',
        'Circle.java': `class Circle implements Shape, Comparable<Circle> {
          public void draw(Object o) {} @Override public void grow() {} public int compareTo(Circle c) { return 0; }
          public void lost() {} }`,
        'Window.java': 'class Window extends JFrame { public void paint() {} void lostToo() {} }',
      },
      { reachable: 4, unused: ['Circle.lost', 'Window.lostToo'] },
    ));
});

test('a star import takes the names that are used, and leaves private ones to other imports', () =>
  expectVerdicts(
    {
      'main.py': 'import tools\nfrom tools import *\nfrom tools.text import _trim\nwrap(_trim, register(tools))',
      'tools/__init__.py': 'from .text import *',
      'tools/text.py': 'def wrap(): pass\ndef offered(): pass\ndef _trim(): pass\ndef _lost(): pass',
      'app.py': 'from sums import *\nadd()',
      'sums.py': 'def add(): pass\ndef lost(): pass',
    },
    { reachable: 5, unused: ['_lost', 'lost'] },
  ));

test("a program's own library is not public, unless it is documented as one", async () => {
  const crate = {
    'Cargo.toml': '[package]\nname = "ed"',
    'src/main.rs': 'fn main() { ed::run() }',
    'src/lib.rs': 'pub fn run() {}\npub fn spare() {}',
  };
  await expectVerdicts(crate, { reachable: 2, unused: ['spare'] });
  await expectVerdicts({ ...crate, 'README.md': 'See https://docs.rs/ed' }, { reachable: 2 });
  const module = {
    'go.mod': 'module github.com/a/ed',
    'main.go': 'package main\nimport "github.com/a/ed/pkg/buf"\nfunc main() { buf.Run() }',
    'pkg/buf/buf.go': 'package buf\nfunc Run() {}\nfunc Spare() {}',
  };
  await expectVerdicts(module, { reachable: 2, unused: ['Spare'] });
  await expectVerdicts({ ...module, 'README.md': 'import "github.com/a/ed/pkg/buf"' }, { reachable: 2 });
});

test('a helper for tests, and a name that cannot be traced, are not unused', () =>
  expectVerdicts(
    {
      'main.go': 'package main\nfunc main() { cₙ() }\nfunc cₙ() {}\nfunc newFakeClock() { tick() }\nfunc tick() {}',
      'main_test.go': 'package main\nfunc TestA() { newFakeClock() }',
    },
    { reachable: 1 },
  ));
