writtenAt: 2026-12-29T23:15:54.453Z
committed:
  .gitignore: |
    build/
  README.md: |
    # Shop
  shop/__init__.py: |
    from .cart import Cart
    from .money import split_evenly, to_cents
  shop/money.py: |
    CENTS_PER_UNIT = 100


    def to_cents(amount):
        return round(amount * CENTS_PER_UNIT)


    def split_evenly(cents, parts):
        share, extra = divmod(cents, parts)
        return [share + (1 if at < extra else 0) for at in range(parts)]


    def to_unicode(text):
        return text.decode("utf-8") if isinstance(text, bytes) else text


    def _audit(cents):
        assert cents >= 0
  shop/cart.py: |
    from .money import to_cents


    class Cart:
        def __init__(self):
            self._prices = []

        def add_item(self, price):
            self._prices.append(to_cents(price))

        def total_cents(self):
            return sum(self._prices)
project:
  .git/stoa/format.json: |
    {
      "version": 1
    }
  .git/stoa/learn-permits/main: 6c424bfc4cb467c4309ca63ee56cfe44093adf305948462c162076e8856aaf76
  .git/stoa/learn/.last: main
  .git/stoa/learn/main/runtime.json: |
    {
      "version": 1,
      "claims": [],
      "drafts": {},
      "typed": [],
      "epoch": "5f73e825",
      "changes": 5,
      "recent": [
        [
          "f-7d7f5e5574fd",
          {
            "mark": "[_]",
            "artifactHash": "c198919693de9a90fb2e61e0be2309ee9d0272a98754407116a7d022a39a9f88",
            "fingerprint": "",
            "attempts": 0,
            "parked": false,
            "edited": false
          }
        ],
        [
          "f-bad5c66e005e",
          {
            "mark": "[_]",
            "artifactHash": "969e7d5b7b43e13b69fe656cf8e87bf84cdf84e836acf4b12c494eb1fcf24476",
            "fingerprint": "",
            "attempts": 0,
            "parked": false,
            "edited": false
          }
        ],
        [
          "f-ce03436e7979",
          {
            "mark": "[_]",
            "artifactHash": "dfcfd80c0ac0b419525a63fbdc5fc30200a46370e9ad41aa7c84accebbe8b45e",
            "fingerprint": "",
            "attempts": 0,
            "parked": false,
            "edited": false
          }
        ],
        [
          "f-7d7f5e5574fd",
          {
            "mark": "[x]",
            "artifactHash": "c198919693de9a90fb2e61e0be2309ee9d0272a98754407116a7d022a39a9f88",
            "fingerprint": "",
            "attempts": 0,
            "parked": false,
            "edited": false
          }
        ],
        [
          "f-bad5c66e005e",
          {
            "mark": "[x]",
            "artifactHash": "969e7d5b7b43e13b69fe656cf8e87bf84cdf84e836acf4b12c494eb1fcf24476",
            "fingerprint": "",
            "attempts": 0,
            "parked": false,
            "edited": false
          }
        ]
      ],
      "signature": "2409842:1043:1798586154443924445:1798586154443924445,2409843:191:1798586154220244750:1798586154220244750,2409844:650:1798586154446848979:1798586154446848979,2409845:62:1798586154446848979:1798586154446848979"
    }
  Docs/learn/command_results.json: |
    {
      "version": 1,
      "digest": "211eda8de352c7ad683f67c58b019983766632c3010d7cd86ef0bd1e975fe47c",
      "results": [
        {
          "command": "git grep --untracked -q splitEvenly ts",
          "passed": true,
          "exitCode": 0
        }
      ]
    }
  Docs/learn/estimator_policy.jsonl: |
    {"estimate_id":"EST-bef156f3","task_ref":"Docs/learn","skill":"learn-cron-builder","choice":"route","input_signals":{"route_policy":"auto","files":3,"source_bytes":661},"estimated_parameters":{"route_class":"high_reasoning"},"hard_caps":{"source_manifest_required":true,"one_to_one_coverage":true,"worker_can_write_x":false,"max_claim_bytes":262144},"rationale":["code, an API, a schema or a runtime, whose behaviour must be kept","a wrong port costs more to find than a stronger model costs to run"],"fallback":"parked for a person","route_ref":"ROUTE-bef156f3","recorded_at":"2026-12-29T23:15:54Z"}
    {"estimate_id":"EST-8283a220","task_ref":"Docs/learn","skill":"learn-cron-builder","choice":"transform","input_signals":{"target":"TypeScript","files":3,"source_bytes":661},"estimated_parameters":{"mappings":["generated_support","one_to_one"],"files":3,"folders":0,"tokens":64000,"usd":0.11,"minutes":1,"workers":3,"routes":{"high_reasoning":3}},"hard_caps":{"source_manifest_required":true,"one_to_one_coverage":true,"worker_can_write_x":false,"max_claim_bytes":262144},"rationale":["targets follow the frozen contract; tokens and minutes are arithmetic on sizes"],"fallback":"a source that keeps failing is parked for a person","route_ref":"ROUTE-8283a220","recorded_at":"2026-12-29T23:15:54Z"}
  Docs/learn/excluded_sources.tsv: |
    source_path	reason
  Docs/learn/file_learn_index.tsv: |
    source_id	source_path	target_artifact	mark	source_hash	artifact_hash	attempts	parked	edited	acceptance	fingerprint	route	source_kind	source_bytes	subset_id	group_id	chunk_set_id	mapping_mode
    f-ce03436e7979	shop/__init__.py	["ts/index.ts","ts/tsconfig.json"]	[_]	391a1ed3d3ae7700382e239ecb133bd516672cd23dce251eea285ea62e0537f8	dfcfd80c0ac0b419525a63fbdc5fc30200a46370e9ad41aa7c84accebbe8b45e	0	0	0	00000000000000	00000000000000	high_reasoning	code	65	shop-c0e8f9	g-ce03436e7979		generated_support
    f-bad5c66e005e	shop/cart.py	ts/cart.ts	[x]	89b5a3a2142383de2573a7592c30a749d9eb1f341c52ec0678cd8a413b7a5bec	969e7d5b7b43e13b69fe656cf8e87bf84cdf84e836acf4b12c494eb1fcf24476	0	0	0	a-a4d15f736ac4	00000000000000	high_reasoning	code	230	shop-c0e8f9	g-ce03436e7979		one_to_one
    f-7d7f5e5574fd	shop/money.py	ts/money.ts	[x]	2434fa8184ea836634cc98975030e6d6cc6603919caeeb898ed0e9ee935a9816	c198919693de9a90fb2e61e0be2309ee9d0272a98754407116a7d022a39a9f88	0	0	0	a-b6d3cf2f116c	00000000000000	high_reasoning	code	366	shop-c0e8f9	g-ce03436e7979		one_to_one
  Docs/learn/folder_learn_index.tsv: |
    source_id	source_path	target_artifact	mark	source_hash	artifact_hash	attempts	parked	edited	acceptance	fingerprint	route	source_kind	source_bytes	subset_id	group_id	chunk_set_id	mapping_mode
  Docs/learn/learn_checklist.md: |
    - [_] shop/__init__.py
    - [x] shop/cart.py
    - [x] shop/money.py
  Docs/learn/learn_run.json: |
    {
      "version": 1,
      "mode": "transform",
      "routePolicy": "auto",
      "targetLanguage": "TypeScript",
      "options": {
        "sourceRoot": "shop",
        "outputRoot": "ts",
        "commands": [
          "git grep --untracked -q splitEvenly ts"
        ],
        "commandMinutes": 10,
        "keep": [],
        "skipParse": [],
        "source": "Keep the behaviour and the public interface of each source.",
        "target": "TypeScript",
        "extension": "ts",
        "mappings": [
          {
            "mapping": "generated_support",
            "source": "shop/__init__.py",
            "targets": [
              "tsconfig.json"
            ]
          }
        ]
      },
      "subsets": [
        {
          "id": "shop-c0e8f9",
          "scope": [
            "shop/**"
          ]
        }
      ],
      "chunkBytes": 262144
    }
  Docs/learn/mapping_policy.tsv: |
    mapping_mode	source_pattern	target_pattern
    generated_support	shop/__init__.py	tsconfig.json
  Docs/learn/route_decision.md: |
    # Route decisions

    route_policy=auto

    ## 2026-12-29T23:15:54Z: high_reasoning for 3 code files

    - learn_mode: transform
    - source_kind: code
    - target_kind: transformed file
    - selected_route: high_reasoning
    - model_class: opus
    - budget_reason: a wrong port costs more to find than a stronger model costs to run
    - risk_reason: code, an API, a schema or a runtime, whose behaviour must be kept
    - validator_reason: targets are parsed, exports are traced, the contract's commands run, then the master reads it
    - fallback_route: parked for a person
    - sources: shop/__init__.py, shop/cart.py, shop/money.py
  Docs/learn/route_decisions.jsonl: |
    {"route_id":"ROUTE-bef156f3","parent_ref":"EST-bef156f3","route_class":"high_reasoning","model_class":"opus","runner":"learn worker","validator_strength":"targets are parsed, exports are traced, the contract's commands run, then the master reads it","why_not_cheaper":"code, an API, a schema or a runtime, whose behaviour must be kept","why_not_more_expensive":"a wrong port costs more to find than a stronger model costs to run","fallback_route":"parked for a person","recorded_at":"2026-12-29T23:15:54Z"}
    {"route_id":"ROUTE-8283a220","parent_ref":"EST-8283a220","route_class":"local","model_class":"none","runner":"stoa","validator_strength":"targets are parsed, exports are traced, the contract's commands run, then the master reads it","why_not_cheaper":"no worker is paid for it","why_not_more_expensive":"the coverage check tests the outcome","fallback_route":"a source that keeps failing is parked for a person","recorded_at":"2026-12-29T23:15:54Z"}
  Docs/learn/source_manifest.tsv: |
    source_id	source_path	source_kind	source_bytes	source_hash	subset_id	group_id	chunk_set_id	target_artifact	folder_artifact	mapping_mode	status
    f-ce03436e7979	shop/__init__.py	code	65	391a1ed3d3ae7700382e239ecb133bd516672cd23dce251eea285ea62e0537f8	shop-c0e8f9	g-ce03436e7979		["ts/index.ts","ts/tsconfig.json"]		generated_support	[_]
    f-bad5c66e005e	shop/cart.py	code	230	89b5a3a2142383de2573a7592c30a749d9eb1f341c52ec0678cd8a413b7a5bec	shop-c0e8f9	g-ce03436e7979		ts/cart.ts		one_to_one	[x]
    f-7d7f5e5574fd	shop/money.py	code	366	2434fa8184ea836634cc98975030e6d6cc6603919caeeb898ed0e9ee935a9816	shop-c0e8f9	g-ce03436e7979		ts/money.ts		one_to_one	[x]
  Docs/learn/symbols/shop/money.py.tsv: |
    source_symbol	target_symbol	reason
    to_unicode	-	JavaScript strings are already Unicode
  Docs/learn/target_contract.md: |
    # Target contract

    Frozen at the lock. This page shows `learn_run.json`; an edit here changes nothing and is reported.

    ## Source contract

    ```text
    Keep the behaviour and the public interface of each source.
    ```

    ## Target contract

    ```text
    TypeScript
    ```

    ## Scope

    - shop-c0e8f9: `shop/**`

    ## Output root

    `ts`. Sources are only read.

    ## Mapping

    The rules are in [mapping_policy.tsv](mapping_policy.tsv). Folders count from `shop`.

    A source that no rule maps goes `one_to_one` to the same path with the extension `.ts`.

    ## Validation

    The checks and 1 command are in [validation_policy.md](validation_policy.md).

    ## Traceability

    [traceability_index.tsv](traceability_index.tsv) pairs each source with its targets, and each accepted export with its counterpart or the reason for dropping it.

    ## Rollback

    `stoa learn rollback` moves the targets and this record to `.retired/`, and puts back the files that targets replaced.

    ## Completion gate

    - Every source is `[x]`, with its locked hash.
    - Every file in the output root traces to a source.
    - Every export is mapped or dropped with a reason.
    - Every command passed on the accepted targets.
  Docs/learn/todos_20261229.md: |
    # Open on 2026-12-29

    ## For the master (1)

    - [_] shop/__init__.py
  Docs/learn/traceability_index.tsv: |
    source_path	source_symbol	target_path	target_symbol	mapping_mode	reason
    shop/__init__.py		ts/index.ts		one_to_one	
    shop/__init__.py		ts/tsconfig.json		generated_support	
    shop/cart.py		ts/cart.ts		one_to_one	
    shop/cart.py	Cart	ts/cart.ts	Cart	one_to_one	
    shop/cart.py	Cart.add_item	ts/cart.ts	Cart.addItem	one_to_one	
    shop/cart.py	Cart.total_cents	ts/cart.ts	Cart.totalCents	one_to_one	
    shop/money.py		ts/money.ts		one_to_one	
    shop/money.py	CENTS_PER_UNIT	ts/money.ts	CENTS_PER_UNIT	one_to_one	
    shop/money.py	to_cents	ts/money.ts	toCents	one_to_one	
    shop/money.py	split_evenly	ts/money.ts	splitEvenly	one_to_one	
    shop/money.py	to_unicode			dropped	JavaScript strings are already Unicode
  Docs/learn/validation_policy.md: |
    # Validation policy

    ## Each source, at submission and at acceptance

    - The source has its locked hash.
    - Each target exists, has content, holds no stub and parses.
    - Each export has a namesake among the targets' exports, or a row in `symbols/<source>.tsv`.

    ## Commands

    They run in order from the project's root once every source is submitted, for at most 10 minutes each, and must exit 0. Each clone needs its user's permission first: `stoa learn verify --permit`.

    ```sh
    git grep --untracked -q splitEvenly ts
    ```
  ts/cart.ts: |
    import { toCents } from './money';

    export class Cart {
      private prices: number[] = [];

      addItem(price: number): void {
        this.prices.push(toCents(price));
      }

      totalCents(): number {
        return this.prices.reduce((sum, price) => sum + price, 0);
      }
    }
  ts/index.ts: |
    export { Cart } from './cart';
    export { splitEvenly, toCents } from './money';
  ts/money.ts: |
    export const CENTS_PER_UNIT = 100;

    export function toCents(amount: number): number {
      return Math.round(amount * CENTS_PER_UNIT);
    }

    export function splitEvenly(cents: number, parts: number): number[] {
      const share = Math.floor(cents / parts);
      return Array.from({ length: parts }, (_, at) => share + (at < cents - share * parts ? 1 : 0));
    }
  ts/tsconfig.json: |
    {
      // The tests load CommonJS.
      "compilerOptions": { "strict": true, "module": "node16", "outDir": "../build", "types": [] },
    }
home: {}
crontab: ""
