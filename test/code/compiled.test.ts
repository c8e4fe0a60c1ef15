import { describe, test } from 'vitest';
import { expectVerdicts } from './support.ts';

describe('Go', () => {
  test('a program: packages, names shared in one, and what the runtime calls', () =>
    expectVerdicts(
      {
        'go.mod': 'module github.com/a/app',
        'main.go': `package main
          import st "github.com/a/app/store"
          import _ "github.com/a/app/driver"
          func main() { st.
            Open(); beside() }`,
        'beside.go': 'package main\nfunc beside() {}\nfunc lost() {}',
        'store/store.go': `package store
          const (
            first = iota
            second
          )
          type db struct{}
          func Open() any { return db{new("name")} }
          func Spare() {}
          func (d db) String() string { return "" }
          func (d db) hidden() {}`,
        'store/store_test.go': 'package store\nfunc TestSpare() { Spare() }',
        'driver/driver.go': 'package driver\nfunc init() { register() }\nfunc register() {}',
        'internal/old/old.go': 'package old\nfunc Gone() {}',
        'remote/remote.go': '// Package remote is for other programs.\npackage remote\nfunc Dial() {}',
        'coupons/coupons.go': 'package coupons\nfunc Apply() {}',
      },
      {
        reachable: 4,
        orphaned: ['coupons/coupons.go', 'internal/old/old.go'],
        uncertain: ['remote/remote.go'],
        unused: ['Spare', 'db.hidden', 'lost'],
      },
    ));

  test('a library: exported names are public, except under internal', () =>
    expectVerdicts(
      {
        'go.mod': 'module github.com/a/lib/v2',
        'lib.go': 'package lib\nimport "github.com/a/lib/v2/internal/x"\nfunc Public() { x.Used() }\nfunc lost() {}',
        'internal/x/x.go': 'package x\nfunc Used() {}\nfunc Spare() {}',
        'internal/y/y.go': 'package y',
        'internal/testing/db.go': 'package testing\nfunc DB() {}',
        'lib_test.go': 'package lib\nimport "github.com/a/lib/v2/internal/testing"',
      },
      { reachable: 2, orphaned: ['internal/y/y.go'], uncertain: ['internal/testing/db.go'], unused: ['Spare', 'lost'] },
    ));
});

describe('Rust', () => {
  test('a program: modules, raw names, attributes, format strings and inline tests', () =>
    expectVerdicts(
      {
        'Cargo.toml': '[package]\nname = "app"',
        'src/main.rs': `mod net;
          #[path = "sys/unix.rs"] mod sys;
          cfg_if! { if #[cfg(unix)] { mod inner; } }
          const NAME: &str = "a";
          fn main() { println!("hello {NAME:>5}"); net::Conn::r#async(); }
          fn tested() {}
          #[cfg(test)] mod tests { #[test] fn a() { super::tested(); } }`,
        'src/net.rs': `mod tls;
          #[derive(Deserialize)] pub struct Conn { #[serde(default = "port")] port: u16 }
          fn port() -> u16 { 1 }
          impl Conn { pub fn r#async() {} pub fn lost(&self) {} }
          impl Drop for Conn { fn drop(&mut self) {} }
          #[get("/")] fn route() {}`,
        'src/net/tls.rs': '',
        'src/sys/unix.rs': '',
        'src/inner.rs': '',
        'src/bin/other.rs': 'fn main() {}',
        'src/old.rs': 'pub fn gone() {}',
      },
      { reachable: 6, orphaned: ['src/old.rs'], unused: ['Conn.lost', 'tested'] },
    ));

  test("a library's pub items are public, and pub(crate) ones are not", () =>
    expectVerdicts(
      {
        'crates/a/Cargo.toml': '[package]\nname = "a"',
        'crates/a/src/lib.rs': 'pub mod api;\ninclude!("table.rs");',
        'crates/a/src/api/mod.rs': 'pub fn open() {}\npub(crate) fn lost() {}',
        'crates/a/src/table.rs': '',
      },
      { reachable: 3, unused: ['lost'] },
    ));
});

describe('Java', () => {
  const main = 'src/main/java/com/example/app';

  test('a program: its package, wildcards, annotations, services and reflection', () =>
    expectVerdicts(
      {
        'pom.xml': '<project/>',
        [`${main}/App.java`]: `package com.example.app;
          import com.example.app.util.*;
          public class App { public static void main(String[] a) { Text.trim(new Order()); } }`,
        [`${main}/Order.java`]:
          'package com.example.app;\nclass Order { int getId() { return 1; } private void lost() {} }',
        [`${main}/package-info.java`]: 'package com.example.app;',
        [`${main}/Web.java`]: 'package com.example.app;\n@RestController class Web { @GetMapping void list() {} }',
        [`${main}/Codec.java`]: 'package com.example.app;\npublic class Codec { public void encode() {} }',
        'src/main/resources/META-INF/services/org.lib.Codec': 'com.example.app.Codec',
        [`${main}/util/Text.java`]:
          'package com.example.app.util;\npublic class Text { public static void trim(Object o) {} public static void pad() {} }',
        [`${main}/util/Old.java`]: 'package com.example.app.util;\npublic class Old {}',
        [`${main}/ParseBenchmark.java`]:
          'package com.example.app;\npublic class ParseBenchmark { public void timeIt() {} }',
      },
      { reachable: 6, orphaned: [`${main}/util/Old.java`], unused: ['Order.lost', 'Text.pad'] },
    ));

  test('a library stays one though it holds an example', () =>
    expectVerdicts(
      {
        'pom.xml': '<project/>',
        [`${main}/Api.java`]: 'package com.example.app;\npublic class Api { public void call() {} void lost() {} }',
        [`${main}/ApiExample.java`]:
          'package com.example.app;\nclass ApiExample { public static void main(String[] a) {} }',
        [`${main}/Old.java`]: 'package com.example.app;\nclass Old {}',
      },
      { reachable: 2, orphaned: [`${main}/Old.java`], unused: ['Api.lost'] },
    ));

  test("keeps a program's API for plugins, and judges no generated lexer", () =>
    expectVerdicts(
      {
        [`${main}/App.java`]: `package com.example.app;
          class App { public static void main(String[] a) { com.example.app.api.Host.start(new Lexer()); } }`,
        [`${main}/api/Host.java`]:
          'package com.example.app.api;\npublic class Host { public static void start(Object o) {} public static void hook() {} }',
        [`${main}/Lexer.java`]:
          '/* The following code was generated by JFlex */\npackage com.example.app;\nclass Lexer { private void grow() {} }',
      },
      { reachable: 2 },
    ));
});

test('another language is not analysed, and what it names is alive', () =>
  expectVerdicts(
    { 'main.py': 'import api', 'api.py': 'def exposed(): pass', 'host.c': 'call("exposed");', 'old.rb': '' },
    { reachable: 2, notAnalysed: ['host.c', 'old.rb'] },
  ));
